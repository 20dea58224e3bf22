"""Hexes and terrain."""
