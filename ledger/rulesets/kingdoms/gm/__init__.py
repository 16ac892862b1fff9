"""The GM's tools: calculators, the checks on edits, and what is common to all decrees."""
