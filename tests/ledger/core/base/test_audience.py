import pytest

from ledger.core.base.audience import EVERYONE, GM_ONLY, covers, only, overlap, sees

A, B, BOTH = only("a"), only("b"), only("b", "a")


@pytest.mark.parametrize(
    ("audience", "viewers"),
    [
        (EVERYONE, {"public", "gm", "a", "b"}),
        (GM_ONLY, {"gm"}),
        (A, {"gm", "a"}),
        (BOTH, {"gm", "a", "b"}),
    ],
)
def test_who_sees(audience, viewers):
    assert {viewer for viewer in ("public", "gm", "a", "b") if sees(viewer, audience)} == viewers


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        (EVERYONE, EVERYONE, EVERYONE),
        (EVERYONE, A, A),
        (BOTH, B, B),
        (A, B, GM_ONLY),
        (GM_ONLY, A, GM_ONLY),
    ],
)
def test_overlap(first, second, shared):
    assert overlap(first, second) == overlap(second, first) == shared
    assert covers(first, shared)
    assert covers(second, shared)


def test_a_narrow_audience_does_not_cover_a_wider():
    assert not covers(A, BOTH)
    assert not covers(BOTH, EVERYONE)
    assert not covers(GM_ONLY, A)
