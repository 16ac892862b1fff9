"""What is read from a game as it stands: a sheet's figures, the invariants and the chart."""
