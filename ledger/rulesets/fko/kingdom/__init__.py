"""What every chapter needs of a kingdom: its tracks, modifiers, forces and kinds of order."""
