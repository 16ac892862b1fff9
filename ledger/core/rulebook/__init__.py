"""What a ruleset is, how its orders are spelled, and what its rules read and write through."""
