"""The kinds of order, and how a month runs them: as written, with lots between rivals."""
