"""Goods, and the deals in which they change hands."""
