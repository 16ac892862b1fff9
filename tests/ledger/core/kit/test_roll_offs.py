from ledger.core.kit.roll_offs import roll_off


def scripted(*throws):
    """A `throw` that gives these totals in turn, and the record of who it was asked to roll for."""
    asked, totals = [], iter(throws)

    def throw(tied, attempt):
        asked.append(("".join(tied), attempt))
        return next(totals)

    return throw, asked


def test_the_highest_roll_comes_first():
    throw, asked = scripted([3, 20, 11])
    assert (roll_off("abc", throw), asked) == (["b", "c", "a"], [("abc", 1)])


def test_one_without_a_rival_does_not_roll():
    throw, asked = scripted()
    assert (roll_off("a", throw), roll_off("", throw), asked) == (["a"], [], [])


def test_a_higher_tie_is_settled_in_full_before_a_lower_one():
    throw, asked = scripted([5, 9, 5, 9], [2, 2], [1, 4], [20, 19])
    assert roll_off("abcd", throw) == ["d", "b", "a", "c"]
    assert asked == [("abcd", 1), ("bd", 2), ("bd", 3), ("ac", 2)]
