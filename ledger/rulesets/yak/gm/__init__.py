"""The GM's tools: calculators, checks on edits, and orders given for a kingdom."""
