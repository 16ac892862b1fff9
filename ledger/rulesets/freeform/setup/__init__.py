"""Proofreading the rules, drawing the map, and how a kingdom enters the game or leaves it."""
