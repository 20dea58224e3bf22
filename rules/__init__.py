"""The games' rules: pure functions over frozen values, with no I/O and no display text."""
