"""What every chapter works with: the calendar and the scene."""
