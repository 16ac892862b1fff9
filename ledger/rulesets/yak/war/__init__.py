"""Where the campaign meets its battles: who fights whom, and what comes of it."""
