"""A battle on a grid, fought a round at a time."""
