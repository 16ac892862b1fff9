"""Movement: parties, and their journeys over land and across the open sea."""
