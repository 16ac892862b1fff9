"""The small language that a GM writes rules in: formulas, and scripts of effects."""
