"""The combat pane, as far as both games share it."""
