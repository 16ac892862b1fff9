"""The 24 disciplines. `rates` prices a spell, `mages` pays, and the rest are its orders."""
