"""Science: what can be researched, and paying for it."""
