"""Culture: a people's traits, its achievements, and the favor of its gods."""
