"""The slots and vocabulary that orders and decrees are read with."""
