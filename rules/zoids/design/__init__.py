"""A zoid's modifications, and their budgets."""
