"""Armies on a map: raising, marching and feeding them, in any realm that offers a theatre."""
