"""A piece for an online table and its chat palette, for any of those tools to lay out."""
