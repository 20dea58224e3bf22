"""Sheets in the forms that people read."""
