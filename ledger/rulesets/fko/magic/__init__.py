"""Arcane magic: the spells that a kingdom devises, and the wizards that it trains."""
