"""Exporting sheets and battles as documents, spreadsheets and online-table pieces."""
