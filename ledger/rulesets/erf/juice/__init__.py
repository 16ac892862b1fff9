"""What magic costs and who pays, which a search or a blow needs as much as a spell does."""
