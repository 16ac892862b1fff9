"""The GM's own tools: a roll on a table, and what an edit must keep."""
