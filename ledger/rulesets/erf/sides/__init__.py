"""What every order and decree works through: a side's turn, its sight and its units."""
