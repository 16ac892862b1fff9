"""What every chapter needs of a kingdom: its tracks, modifiers and forces."""
