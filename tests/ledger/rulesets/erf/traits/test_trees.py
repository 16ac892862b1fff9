"""The trees of traits."""

from ledger.rulesets.erf.traits import trees


def test_e30_there_are_48_traits_in_12_trees():
    assert (len(trees.TREES), len(trees.PRIMARY), len(trees.DISCIPLINES)) == (12, 48, 24)
