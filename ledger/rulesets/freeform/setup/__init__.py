"""Setting up: proofreading the rules, drawing the map and starting each kingdom."""
