"""The page that shows each use case's result."""
