"""Private. The use cases in which nobody is at the table: bots, and campaigns kept as text."""
