"""Marches and battles of single blows, and the losses that they bring."""
