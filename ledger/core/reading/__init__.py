"""Readers that turn what people wrote into orders, set-ups, battles and amendments."""
