"""Sheets as the tables of a spreadsheet, for CSV and xlsx alike."""
