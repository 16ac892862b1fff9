"""Checks on the past, changes to it, and comparisons of one history with another."""
