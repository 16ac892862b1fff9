"""Forts between battles: who holds them, and building and mending them."""
