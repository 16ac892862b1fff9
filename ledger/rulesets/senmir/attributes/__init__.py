"""The six attributes and those derived from them: their caps, checks and spending."""
