"""How all the kingdoms' orders are carried out together, whatever the orders are."""
