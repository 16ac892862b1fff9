"""Settlements: their levels, their buildings and the Capital."""
