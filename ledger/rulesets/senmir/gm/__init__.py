"""The GM's tools: calculators, and the limits on edits by hand."""
