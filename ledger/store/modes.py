"""Who may read a file."""

OWNER_ONLY = 0o600  # for one that holds secrets
