"""How a day goes by: each side takes its turn, and its orders are carried out."""
