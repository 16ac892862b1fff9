"""The map of named places, and what it lends to deals and to armies."""
