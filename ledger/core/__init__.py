"""Private. What every game shares, as pure functions and data: no file, clock or random number."""
