"""Kings: their build, their cohorts, their death and their return."""
