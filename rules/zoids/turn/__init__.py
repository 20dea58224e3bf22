"""Initiative, the order of a turn, and its end."""
