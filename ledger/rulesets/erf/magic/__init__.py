"""The spells of the 24 disciplines, as orders."""
