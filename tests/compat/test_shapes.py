import pytest

from ledger.core.events.codec import UPCASTS
from ledger.core.events.envelope import Fact
from tests.compat import shapes


def test_no_stored_shape_has_changed_without_an_upcast():
    assert shapes.broken(shapes.kept(), shapes.today(), UPCASTS) == []


def test_every_stored_shape_is_on_the_list():
    assert shapes.today() <= shapes.kept(), "run `make docs`"


class Renamed(Fact, frozen=True):
    words: str


class Retyped(Fact, frozen=True):
    text: int


class Demanding(Fact, frozen=True):
    text: str
    teller: str


class Extended(Fact, frozen=True):
    text: str
    teller: str = ""


@pytest.mark.parametrize(
    ("kind", "breaks"), [(Renamed, True), (Retyped, True), (Demanding, True), (Extended, False)]
)
def test_which_changes_break_an_old_file(monkeypatch, kind, breaks):
    monkeypatch.setitem(shapes.TOPICS, "story.told/1", kind)
    today = shapes.today()
    assert bool(shapes.broken(shapes.kept(), today, {})) == breaks
    assert shapes.broken(shapes.kept(), today, {"story.told/1"}) == []
