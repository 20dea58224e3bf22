"""The sheet view, which a player marks and rolls from, and its small form on the roster."""
