"""Importing and exporting from the app."""
