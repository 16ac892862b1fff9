"""A page of output, and the markups that it is written in. Nothing here knows of games."""
