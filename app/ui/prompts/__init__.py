"""Painted prompts, which take keys one by one so that none typed ahead is lost."""
