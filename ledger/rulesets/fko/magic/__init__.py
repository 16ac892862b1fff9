"""Arcane magic: wizards, the spells that a kingdom designs, and what they do in battle."""
