"""The rules of warfare: a battle on a grid, fought a round at a time."""
