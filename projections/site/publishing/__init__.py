"""The site written to disk: a folder for each audience."""
