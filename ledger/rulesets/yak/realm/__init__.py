"""The realm that armies stand in, yak's own or another's: its map, money and seasons."""
