"""What events fold into: the campaign, the game, and the inputs and dice of each step."""
