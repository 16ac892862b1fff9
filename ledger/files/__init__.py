"""Private. The use cases that make a ledger, or a copy of one."""
