"""How two histories differ: in what they leave, in what they tell, and in which orders work."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest

from msgspec import Struct

from ledger.core.base import rules
from ledger.core.base.amounts import ZERO
from ledger.core.base.audience import Audience
from ledger.core.events import outcomes
from ledger.core.events.codec import to_json
from ledger.core.events.envelope import Event, Fact, Moment, facts
from ledger.core.history.mechanics import Bare
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle, Held, Holder, Kingdom


class TrackChange(Struct, frozen=True):
    kingdom: str
    track: str
    recorded: Fraction
    replayed: Fraction
    audience: Audience


class HoldingVersion(Struct, frozen=True):
    """A holding as one history has it."""

    text: str
    audience: Audience


class HoldingChange(Struct, frozen=True):
    holder: str  # a stream
    holding: str
    recorded: HoldingVersion | None
    replayed: HoldingVersion | None


class Reversal(Struct, frozen=True):
    """An order that works in only one of the histories."""

    moment: Moment
    kingdom: str
    order: str
    failure: str  # where it fails
    now_works: bool
    audience: Audience


class Upset(Struct, frozen=True):
    """A battle that has another winner in the other history, or is not fought out in it."""

    battle: str  # a stream
    name: str  # empty if it began before the histories part
    recorded: str
    replayed: str


class Lapse(Struct, frozen=True):
    """An act of the GM's that only the recorded history allows."""

    act: Event
    reason: str


class Differences(Struct, frozen=True):
    tracks: list[TrackChange] = []
    holdings: list[HoldingChange] = []

    def __bool__(self) -> bool:
        return bool(self.tracks or self.holdings)

    def also_in(self, other: "Differences") -> "Differences":
        """The differences that are about the same tracks and holdings as another's."""
        tracks = {(each.kingdom, each.track) for each in other.tracks}
        holdings = {(each.holder, each.holding) for each in other.holdings}
        return Differences(
            [each for each in self.tracks if (each.kingdom, each.track) in tracks],
            [each for each in self.holdings if (each.holder, each.holding) in holdings],
        )


def differences(recorded: Scope, replayed: Scope) -> Differences:
    found = Differences()
    tracks = recorded.tracks | replayed.tracks
    for stream in sorted({*recorded.game.streams, *replayed.game.streams}):
        old, new = (scope.game.streams.get(stream, Holder()) for scope in (recorded, replayed))
        if isinstance(old, Battle) != isinstance(new, Battle):
            continue  # its forces are no gain or loss of anyone's
        if isinstance(kingdom := old if isinstance(old, Kingdom) else new, Kingdom):
            was, now = (getattr(each, "tracks", {}) for each in (old, new))
            for id_ in dict.fromkeys([*tracks, *was, *now]):
                values = was.get(id_, ZERO), now.get(id_, ZERO)
                if values[0] != values[1]:
                    readers = tracks[id_].readers(kingdom) if id_ in tracks else kingdom.keepers
                    found.tracks.append(TrackChange(kingdom.id, id_, *values, readers))
        for id_ in old.holdings | new.holdings:
            before, after = old.holdings.get(id_), new.holdings.get(id_)
            if not (before and after and before.fields == after.fields):
                versions = _version(recorded, before), _version(replayed, after)
                found.holdings.append(HoldingChange(stream, id_, *versions))
    return found


def _version(scope: Scope, held: Held | None) -> HoldingVersion | None:
    if not held:
        return None
    try:
        return HoldingVersion(str(scope.mix.holding(held)), held.audience)
    except Exception:  # it may be the very holding that a ruling is mending
        return HoldingVersion(f"{held.kind} {to_json(held.fields).decode()}", held.audience)


def reversals(recorded: Sequence[Event], replayed: Sequence[Event]) -> Iterator[Reversal]:
    """The orders of one step that both histories have, and that work in only one."""
    before = _failures(recorded)
    for key, (taken, failed) in _failures(replayed).items():
        if key in before and bool(failed) != bool(before[key][1]):
            failure = failed or before[key][1]
            assert failure
            kingdom, order, _ = key
            text = getattr(failure.fact, "text", "")
            yield Reversal(taken.moment, kingdom, order, text, not failed, failure.audience)


def _failures(events: Sequence[Event]) -> dict[tuple[str, str, int], tuple[Event, Event | None]]:
    """Each order as it was taken, and its failure if any, by kingdom, words and repetition."""
    failed = {cause: e for e, _ in facts(events, outcomes.OrderFailed) for cause in e.causes}
    times: Counter[tuple[str, str]] = Counter()
    found = {}
    for event, taken in facts(events, outcomes.OrderTaken):
        key = (event.kingdom or "", taken.text)
        times[key] += 1
        found[*key, times[key]] = (event, failed.get(event.id))
    return found


def upsets(recorded: Sequence[Event], replayed: Sequence[Event]) -> list[Upset]:
    both = (recorded, replayed)
    opened = [{e.stream: it.name for e, it in facts(each, outcomes.BattleOpened)} for each in both]
    names = opened[0] | opened[1]
    ended = [{e.stream: end for e, end in facts(each, outcomes.BattleEnded)} for each in both]

    def result(side: int, battle: str) -> tuple[str | None, str]:
        if end := ended[side].get(battle):
            return end.winner, end.text
        text = "Not fought." if battle in names and battle not in opened[side] else "Not over."
        return text, text

    found = []
    for battle in sorted({*names, *ended[0], *ended[1]}):
        (won, was), (wins, now) = result(0, battle), result(1, battle)
        if won != wins:
            found.append(Upset(battle, names.get(battle, ""), was, now))
    return found


def lapses(
    acts: Iterable[Event], recorded: Iterable[Event], replayed: Iterable[Event]
) -> list[Lapse]:
    def reasons(events: Iterable[Event]) -> dict[str, str]:
        told = facts((each for each in events if each.rule == rules.LAPSE.id), outcomes.Told)
        return {cause: fact.text for event, fact in told for cause in event.causes}

    before, now = reasons(recorded), reasons(replayed)
    return [Lapse(act, now[act.id]) for act in acts if act.id in now and act.id not in before]


Parting = tuple[Event | None, Event | None]


def parting(
    recorded: Iterable[Bare], replayed: Iterable[Bare], but_for: tuple[type[Fact], ...] = ()
) -> Parting | None:
    """Where two judgings first tell another story, whatever their ids and causes."""

    def story(told: Iterable[Bare]) -> Iterator[tuple[Event | None, object]]:
        for event, mechanics, *_ in told:
            if not isinstance(event.fact, (outcomes.Annotated, *but_for)):
                yield event, (event.stream, event.audience, mechanics)

    pairs = zip_longest(story(recorded), story(replayed), fillvalue=(None, None))
    return next(((old, new) for (old, was), (new, now) in pairs if was != now), None)
