"""The keys of the set-up, and how a kingdom enters the game or leaves it."""
