"""Preparing an encounter."""
