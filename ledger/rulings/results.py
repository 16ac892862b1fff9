"""What the GM is told of a ruling that has been made."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from ledger.access.draft import Sealed
from ledger.core.base.audience import Audience
from ledger.core.events.envelope import facts
from ledger.core.events.record import Ruled
from ledger.core.history.differences import Differences, HoldingVersion
from ledger.rulings.recheck import Spoilt


class TrackRuled(Struct, frozen=True):
    kingdom: str
    track: str
    before: Fraction
    after: Fraction


class HoldingRuled(Struct, frozen=True):
    holder: str
    holding: str
    before: HoldingVersion | None
    after: HoldingVersion | None


class Ruling(Struct, frozen=True):
    id: str
    ids: list[str]  # of every ruling in its commit, such as a file of answers
    commit: int
    turn: int
    audience: Audience
    changes: list[TrackRuled]
    holdings: list[HoldingRuled]
    spoilt: list[Spoilt]
    repeated: bool

    @staticmethod
    def of(
        sealed: Sealed, made: Differences | None = None, spoilt: Sequence[Spoilt] = ()
    ) -> "Ruling":
        rulings = [event for event, _ in facts(sealed.events, Ruled)]
        made = made or Differences()
        return Ruling(
            id=rulings[0].id,
            ids=[event.id for event in rulings],
            commit=sealed.commit,
            turn=rulings[0].turn,
            audience=rulings[0].audience,
            changes=[TrackRuled(c.kingdom, c.track, c.recorded, c.replayed) for c in made.tracks],
            holdings=[
                HoldingRuled(c.holder, c.holding, c.recorded, c.replayed) for c in made.holdings
            ],
            spoilt=list(spoilt),
            repeated=sealed.repeated,
        )


class HandedOver(Ruling, frozen=True):
    link: str | None  # the kingdom's new private link. A repeat makes none


class Undone(Ruling, frozen=True):
    links: dict[str, str]  # new private links, for kingdoms that went back to another player


class DeadlineSet(Ruling, frozen=True):
    step: int
    deadline: str | None  # None if it was lifted
    zone: str
    every: int  # days, or 0 if it does not come round again
    has_passed: bool
