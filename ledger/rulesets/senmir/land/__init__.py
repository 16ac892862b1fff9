"""Expansion: claiming, buying and annexing squares, and what is seen of them."""
