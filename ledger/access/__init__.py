"""Private. A campaign opened for whoever is calling. Use cases read and write through it."""
