"""What is shown of a side, and what must be true of it."""
