"""Inline prompts: plain objects that take keys one by one, so that none typed ahead is lost."""
