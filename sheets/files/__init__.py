"""Sheet files, in and out."""
