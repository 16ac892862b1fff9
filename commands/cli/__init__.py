"""The `turnledger` command, with a module for each heading of its help."""
