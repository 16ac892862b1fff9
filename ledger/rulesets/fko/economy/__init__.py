"""Primary and secondary resources: what comes in, how it is split, and what it is traded for."""
