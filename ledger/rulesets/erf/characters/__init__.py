"""How units grow and are equipped, and which character rules."""
