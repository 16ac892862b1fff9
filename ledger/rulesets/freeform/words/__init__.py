"""The forms and the vocabulary that orders and decrees are read with."""
