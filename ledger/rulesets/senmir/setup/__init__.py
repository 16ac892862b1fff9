"""The keys of a set-up, its map, and how a realm enters the game or leaves it."""
