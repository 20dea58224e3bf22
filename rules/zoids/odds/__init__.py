"""The exact odds of an action."""
