"""The judging of a step, and the diplomacy and decrees that every campaign has."""
