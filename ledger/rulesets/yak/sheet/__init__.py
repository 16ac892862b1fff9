"""What yak adds to a sheet and to the map, and what must always be true of them."""
