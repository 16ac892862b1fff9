"""The GM's tools: calculators, what an edit must keep true, and what follows a decree."""
