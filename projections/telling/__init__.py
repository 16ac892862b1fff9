"""Events and sheets, put into words."""
