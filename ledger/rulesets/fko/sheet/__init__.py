"""What is shown of a game and checked of it: figures, maps and invariants."""
