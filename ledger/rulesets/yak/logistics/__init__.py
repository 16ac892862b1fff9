"""Armies on the move: marches, fleets, scouting and supply."""
