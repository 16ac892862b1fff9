"""Private. The use cases that record what the GM decides, and what players dispute."""
