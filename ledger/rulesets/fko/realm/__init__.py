"""The governing of a kingdom: its people, land, income, learning and fortunes."""
