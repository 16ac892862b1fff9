"""Gifts, deals and wars: what kingdoms do about each other in any game."""
