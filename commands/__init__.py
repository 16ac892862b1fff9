"""Private. The `turnledger` command: read arguments, call a use case or a projection, print."""
