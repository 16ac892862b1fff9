"""The calculators, against the book's figures."""

import pytest

ATTRIBUTES = ("stability", "economy", "negotiation", "military", "intrigue", "religion")
RESULTS = (
    "population",
    "wealth",
    "max_troops",
    "max_prestige",
    "max_crime",
    "max_piety",
    "max_unrest",
)


def keys(*values):
    return " ".join(f"{name}={value}" for name, value in zip(ATTRIBUTES, values, strict=True))


@pytest.mark.parametrize(
    ("attributes", "tax", "expected"),
    [
        ((4, 3, 2, 3, 2, 2), "", (8, 13, 3, 6, 8, 2, 12)),
        ((3, 1, 3, 3, 1, 5), "", (3, 11, 3, 6, 5, 5, 9)),  # 3.5 and 5.5 round down
        ((11, 1, 1, 1, 1, 1), "tax=0", (7, 1, 1, 12, 17, 1, 11)),
        ((4, 3, 2, 3, 2, 2), "tax=1d6", (8, 10, 3, 6, 8, 2, 12)),  # 3.5 x 2, not 3 x 2
        ((4, 3, 2, 3, 2, 2), "tax=1.25", (8, 5, 3, 6, 8, 2, 12)),
    ],
)
def test_a_new_kingdom(sh, attributes, tax, expected):
    result = sh.json(f"calc senmir kingdom {keys(*attributes)} {tax}")
    assert tuple(result[name] for name in RESULTS) == expected


@pytest.mark.parametrize(
    ("line", "cost", "months"),
    [
        ("build level=thorpe", 4, 1),
        ("build level=hamlet", 8, 1),
        ("build level=villages", 14, 2),
        ("build level=small-town", 28, 5),
        ("build level=large-town", 35, 7),
        ("build level=small-city", 50, 10),
        ("build level=large-city", 75, 15),
        ("build level=Metropolis", 100, 20),
        ("upgrade level=thorpe", 2, 1),
        ("upgrade level=hamlet", 5, 1),
        ("upgrade level=village", 9, 1),
        ("upgrade level=small-town", 18, 3),
        ("upgrade level=large-town", 22, 4),
        ("upgrade level=small-city", 28, 5),
        ("upgrade level=large-city", 35, 7),
        ("upgrade level=large-city capital=yes", 17, 3),
        ("upgrade level=hamlet capital=yes", 2, 1),
    ],
)
def test_the_cost_and_time_of_works(sh, line, cost, months):
    result = sh.json(f"calc senmir {line}")
    assert (result["cost"], result["months"]) == (cost, months)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("upgrade level=metropolis", "cannot be upgraded"),
        ("build level=vilage", "did you mean village"),
        (f"kingdom {keys(4, 3, 2, 3, 2, 1)}", "add up to 15, not 16"),
        (f"kingdom {keys(4, 3, 2, 3, 4, 0)}", "religion is 0"),
        (f"kingdom {keys(4, 3, 2, 3, 2, 2)} tax=-1", "cannot be negative"),
    ],
)
def test_what_the_rules_forbid_is_refused(sh, line, cause):
    assert cause in sh.refused(f"calc senmir {line}")
