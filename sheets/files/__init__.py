"""Reading and writing sheet files."""
