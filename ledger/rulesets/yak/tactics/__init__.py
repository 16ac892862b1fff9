"""What a side may plan to do in battle, and how hard each tactic is."""
