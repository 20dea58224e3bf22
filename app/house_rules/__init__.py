"""The screens for house rules."""
