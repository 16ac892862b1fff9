"""Mechanics that several rulesets share, and that each may take or leave."""
