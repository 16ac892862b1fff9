"""Running the book's rules for a kingdom: formulas, effects, routines and orders."""
