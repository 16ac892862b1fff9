"""Settlements and districts, and the Power that pays for them."""
