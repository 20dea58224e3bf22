"""The close-combat pane of Infinity N3."""
