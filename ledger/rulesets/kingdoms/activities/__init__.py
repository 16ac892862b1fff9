"""What a character spends time on: deeds that the GM judges, downtime and Mapping."""
