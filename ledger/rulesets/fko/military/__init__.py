"""Unit training: designing soldiers and machines, raising them, and forming them into armies."""
