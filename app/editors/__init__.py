"""The sheet editors."""
