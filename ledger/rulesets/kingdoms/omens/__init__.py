"""The twenty Omens: gaining one, and what each does when its occasion comes."""
