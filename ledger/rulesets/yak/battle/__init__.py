"""Fighting a battle: its orders, its rounds and exchanges, and the record of them."""
