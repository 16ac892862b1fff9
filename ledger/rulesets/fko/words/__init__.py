"""The slots that orders and decrees are read with."""
