"""The screens of the group's own rules."""
