"""Private. Sample campaigns, kept as the text that a GM and players would write."""
