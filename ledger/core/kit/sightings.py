"""What a kingdom knows of the holdings that it cannot read for itself.

A sighting is a self-contained copy on the observer's own sheet, so it may be partial, out of date
or false, and nothing in it leads to the real thing.
"""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple

from msgspec import structs

from ledger.core.base.rules import Rule
from ledger.core.base.wording import Prose
from ledger.core.events.codec import plain, typed
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import H, Holding, Kingdom


class Sighting(Holding, frozen=True):
    kind = "core.sighting/1"
    on_sheet = False
    owner: str  # empty for what no kingdom holds
    holding: str
    of_kind: str
    fields: dict[str, Any]
    text: Prose
    lost: int | None = None  # the turn in which it passed out of sight

    @property
    def id(self) -> str:
        return f"seen-{self.owner or 'world'}-{self.holding}"

    def __str__(self) -> str:
        return self.text + ("" if self.lost is None else f" (out of sight since turn {self.lost})")


class Seen(NamedTuple, Generic[H]):
    owner: str
    holding: H
    lost: int | None = None


def sightings(observer: Kingdom, kind: type[H]) -> list[Seen[H]]:
    return [
        Seen(each.owner, typed(each.fields, kind), each.lost)
        for each in observer.all(Sighting)
        if each.of_kind == kind.kind
    ]


def sight(
    clerk: Clerk, observer: Kingdom, owner: str, holding: Holding, rule: Rule, text: str = ""
) -> None:
    """Show an observer a holding as given. Nothing is written if it knows as much already."""
    seen = Sighting(owner, holding.id, holding.kind, plain(holding), str(holding))
    if seen.id not in observer.holdings:
        clerk.add(observer, seen, rule, text, to=observer.keepers)
    elif observer.get(Sighting, seen.id) != seen:
        clerk.change(observer, seen, rule, text)


def survey(
    clerk: Clerk,
    observer: Kingdom,
    kind: type[H],
    in_sight: Iterable[tuple[str, H]],
    rule: Rule,
    remember: bool = False,
    announce: bool = False,
) -> None:
    """Make an observer's sightings of one kind those given, each with its owner.

    They are written in order of id, since the order in which they were found may tell a secret.
    """
    now = {(owner, holding.id): holding for owner, holding in in_sight}
    for (owner, _), holding in sorted(now.items(), key=lambda pair: pair[0]):
        whose = f"{clerk.game.kingdom(owner).name}'s " if owner else ""
        text = f"Sighted: {whose}{holding}." if announce else ""
        sight(clerk, observer, owner, holding, rule, text)
    for old in observer.all(Sighting):
        if old.of_kind != kind.kind or (old.owner, old.holding) in now:
            continue
        if not remember:
            clerk.remove(observer, old, rule)
        elif old.lost is None:
            clerk.change(observer, structs.replace(old, lost=clerk.turn), rule)
