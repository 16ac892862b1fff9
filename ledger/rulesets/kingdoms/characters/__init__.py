"""Characters: their making, their saves, their children and their deaths."""
