"""A sheet in play away from any battle: marks, hits and rolls, for any front end to draw."""
