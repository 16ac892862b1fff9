"""Events and Triumphs: what chance brings to a kingdom, and what it leaves behind."""
