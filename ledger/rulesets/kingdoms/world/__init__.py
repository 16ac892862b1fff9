"""The places of the world: how they are found and looked up, and who is seen in them."""
