"""What set-ups and battle files say, and how sides join and leave."""
