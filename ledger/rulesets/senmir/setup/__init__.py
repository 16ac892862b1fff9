"""How a campaign begins: the keys of its set-up, its map and its realms."""
