"""Buying, tuning and repairing a zoid."""
