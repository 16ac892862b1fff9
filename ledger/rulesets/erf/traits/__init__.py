"""The book's traits, which the rules and the tables are written in terms of."""
