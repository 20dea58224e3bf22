"""One sheet in play, outside any battle."""
