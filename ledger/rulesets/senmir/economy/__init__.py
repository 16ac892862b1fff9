"""A kingdom's income, its upkeep and its Troops."""
