"""Borders, squares and mapping: what a kingdom owns, sees, builds on and settles."""
