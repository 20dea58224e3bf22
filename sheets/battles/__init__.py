"""A battle in progress, and its log."""
