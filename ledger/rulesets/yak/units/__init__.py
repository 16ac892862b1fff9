"""Units and their generals: what they are, how strong and fast, and how people write them."""
