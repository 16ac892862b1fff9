"""What set-ups and battle files say, and how kingdoms join and leave."""
