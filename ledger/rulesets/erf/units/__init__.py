"""What a unit is and can do, what its design costs, and how it is numbered and named."""
