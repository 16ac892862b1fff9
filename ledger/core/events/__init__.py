"""The events that a ledger stores, and how they are written as bytes."""
