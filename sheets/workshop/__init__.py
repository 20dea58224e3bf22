"""Tuning a zoid between battles, and paying for it, for any front end to draw."""
