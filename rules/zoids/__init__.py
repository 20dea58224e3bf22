"""ZOIDSRPG combat. Each module is one rule or one action, under the book's name for it."""
