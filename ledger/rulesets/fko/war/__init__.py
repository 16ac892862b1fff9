"""War: soldiers, kings and armies on the map, and the battles that they fight."""
