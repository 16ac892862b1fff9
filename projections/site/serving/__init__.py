"""The web server's application: a Datasette for each audience, kept up with the ledger."""
