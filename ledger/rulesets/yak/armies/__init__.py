"""Armies between battles: raising, paying, organising and leading them, and their banners."""
