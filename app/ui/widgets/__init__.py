"""Textual widgets and dialogs."""
