"""Cities: their buildings, their founding and their changes of hand."""
