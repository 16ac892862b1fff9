"""Private. Where events are kept: the ledger file, its seals and snapshots, and exports."""
