"""The editor of every kind of sheet."""
