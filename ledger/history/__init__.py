"""Private. The use cases that check the past, judge it again and correct it."""
