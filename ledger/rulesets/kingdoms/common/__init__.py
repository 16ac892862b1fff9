"""What every chapter works with: the calendar, the scene, and the bases of orders and decrees."""
