"""The workshop: buying, tuning and levelling a zoid, and the catalogue."""
