"""Simulating an encounter many times, with the bot playing every side."""

USUAL_BATTLES, MOST_BATTLES = 200, 100_000
MOST_TURNS = 40
