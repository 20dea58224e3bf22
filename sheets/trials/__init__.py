"""Trying an encounter out: the bot plays every side, many times."""

USUAL_BATTLES, MOST_BATTLES = 200, 100_000
MOST_TURNS = 40
