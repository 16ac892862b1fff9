"""The passing of time: how long a turn lasts, and what happens as it goes by."""
