"""Close combat in the third edition (N3) of Infinity."""
