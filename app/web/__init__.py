"""The table for players' phones. Nothing here is imported until the table is opened."""
