"""Squares, hexes and the ways across them, and maps as they are read and drawn."""
