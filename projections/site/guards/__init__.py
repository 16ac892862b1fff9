"""The limits on what a visitor's request may take, and on what its answer may give away."""
