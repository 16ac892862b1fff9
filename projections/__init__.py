"""Private. Events in, read models out: sheets, reports, audit databases and their site."""
