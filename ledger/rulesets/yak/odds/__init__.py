"""The odds of a battle, found by playing its rounds with no record."""
