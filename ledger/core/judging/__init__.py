"""The judging of a step, and the orders and decrees that every campaign has."""
