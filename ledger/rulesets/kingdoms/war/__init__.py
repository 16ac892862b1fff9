"""Fighting: companies, the war roll, the zones of a fight, and what a battle system is lent."""
