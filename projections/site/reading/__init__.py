"""An audit database as the pages read it: typed rows, and events arranged to be told."""
