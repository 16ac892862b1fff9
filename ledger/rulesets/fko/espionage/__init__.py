"""Espionage: spies' missions, the guard against them, and those who are caught."""
