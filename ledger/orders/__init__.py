"""Private. The use cases that take players' posts."""
