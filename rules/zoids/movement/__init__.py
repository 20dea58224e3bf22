"""Moving, and the options declared with a move."""
