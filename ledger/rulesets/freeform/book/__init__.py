"""The rulebook that a set-up defines, read from its tables."""
