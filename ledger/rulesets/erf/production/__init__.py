"""How a side comes by units: it designs them, and then pops or hires them."""
