"""The decrees that a GM has in any game: on their own, or as what comes of an answer."""
