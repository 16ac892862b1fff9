"""Each audience's audit database, built from that audience's events alone."""
