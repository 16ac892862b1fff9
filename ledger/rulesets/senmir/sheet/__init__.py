"""What is shown of a kingdom, and what must be true of it."""
