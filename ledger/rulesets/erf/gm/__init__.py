"""The GM's tools: calculators, the limits on edits, and decrees on the whole world."""
