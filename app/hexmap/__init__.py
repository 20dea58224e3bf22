"""The hex map: drawing it, and working on it with a cursor."""
