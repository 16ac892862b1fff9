"""The GM's tools: calculators, staged battles, and what a decree or an edit is held to."""
