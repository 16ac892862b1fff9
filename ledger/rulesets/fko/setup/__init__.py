"""Turn 0, and a kingdom's arrival or retirement: the set-up's keys, and what is made from them."""
