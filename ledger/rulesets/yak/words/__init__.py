"""The slots that orders, decrees and plans are read with."""
