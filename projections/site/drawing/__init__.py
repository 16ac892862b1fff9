"""Maps, plots and numbers, as a page shows them."""
