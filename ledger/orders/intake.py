"""Taking in many posts at once. Each is accounted for, and a second run changes nothing."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Literal

from msgspec import Struct, structs

from ledger.access import times
from ledger.access.draft import Draft, opening
from ledger.access.view import View
from ledger.core.base.errors import Problem, Refused
from ledger.core.base.names import listed, slug, unknown
from ledger.core.events.envelope import facts
from ledger.core.events.record import PostFiled, Seat
from ledger.core.reading.posts import meant_as_orders, resembles_orders
from ledger.core.reading.senders import named_in, senders, titled_for
from ledger.orders.arrivals import Arrival
from ledger.orders.check import likely_failures
from ledger.orders.submit import file_post
from ledger.store.store import Store

Fate = Literal[
    "recorded", "late", "unchanged", "superseded", "old", "chatter", "unplaced", "refused"
]


class Handled(Struct, frozen=True):
    source: str
    sender: str
    sent: str
    fate: Fate
    kingdom: str | None = None
    note: str = ""
    file: bool = False
    orders: list[str] = []
    receipt: str | None = None
    problems: list[Problem] = []
    warnings: list[Problem] = []

    @property
    def needs_the_gm(self) -> bool:
        return self.fate in ("refused", "unplaced")


class Terms(Struct, frozen=True):
    players: Mapping[str, str] = {}  # more names that stand for kingdoms
    since: str = ""  # by default, when the open step opened
    refer: bool = False


def intake(
    path: Path,
    arrivals: Sequence[Arrival],
    terms: Terms,
    watched: Callable[[Sequence[Arrival]], Iterable[Arrival]] = iter,
) -> list[Handled]:
    """What became of each arrival, in their order. Every post is a commit of its own."""
    with opening(path) as store:
        desk = _Desk(store, terms)
        dated = [structs.replace(each, sent=each.sent or desk.now) for each in arrivals]
        handled: dict[Arrival, Handled] = {}
        latest: dict[tuple[Seat, bool], Arrival] = {}  # for each kingdom: in time, and late
        desk.find_leftovers(dated)
        for arrival in watched(sorted(dated, key=lambda each: (each.sent, each.saved))):
            sorted_as = desk.sort(arrival)
            if isinstance(sorted_as, Handled):
                handled[arrival] = sorted_as
                continue
            place = sorted_as, desk.docket.is_late(arrival.sent)
            if beaten := latest.get(place):
                note = f"by {arrival.source}"
                handled[beaten] = _handled(beaten, "superseded", sorted_as, note)
            latest[place] = arrival
        seats = {arrival: seat for (seat, _), arrival in latest.items()}
        for arrival in watched(sorted(seats, key=lambda each: each.sent)):
            handled[arrival] = desk.take(arrival, seats[arrival])
    return [handled[arrival] for arrival in dated]


def _handled(arrival: Arrival, fate: Fate, seat: Seat | None = None, note: str = "") -> Handled:
    sender = next(iter(arrival.senders), "")
    kingdom = seat.id if seat else None
    return Handled(arrival.source, sender, arrival.sent, fate, kingdom, note, arrival.file)


class _Desk:
    """The ledger as it stood when the intake began."""

    def __init__(self, store: Store, terms: Terms) -> None:
        self.store, self.terms, self.now = store, terms, times.now()
        self.view = View.of(store)
        self.campaign, self.docket = self.view.campaign, self.view.campaign.docket
        self.seats = [s for s in self.campaign.seats.values() if s.status != "retired"]
        self.players = {slug(name): self.campaign.seat(k) for name, k in terms.players.items()}
        # Orders for a campaign's first turn may well be older than its ledger.
        first = self.campaign.last_resolved.moment.turn == 0
        self.since = terms.since or ("" if first else store.seal(self.campaign.steps[-1].opened).at)
        self.used_up_to: dict[Seat, str] = {}

    def find_leftovers(self, arrivals: Iterable[Arrival]) -> None:
        """A file that served in an earlier step is spent, and so are the drafts that it beat."""
        for arrival in sorted((a for a in arrivals if a.file), key=lambda each: each.saved):
            seats = self._senders(arrival)
            if len(seats) == 1 and self._used_before(arrival, seats[0]):
                self.used_up_to[seats[0]] = arrival.saved

    def sort(self, arrival: Arrival) -> Seat | Handled:
        """The kingdom whose post this may be, or else why it is passed over."""
        if arrival.sent < self.since and (self.terms.since or not arrival.file):
            return _handled(arrival, "old", note=f"sent before {times.spoken(self.since)}")
        seats = self._senders(arrival)
        if arrival.chat and (talk := self._as_chatter(arrival, seats)):
            return talk
        if not seats and arrival.file and arrival.fault:
            return _handled(arrival, "chatter", note="not a post")
        if len(seats) != 1:
            return _handled(arrival, "unplaced", note=self._unplaced(arrival, seats))
        spent = arrival.file and arrival.saved < self.used_up_to.get(seats[0], "")
        if spent or (arrival.file and self._used_before(arrival, seats[0])):
            return _handled(arrival, "old", seats[0], "left over from an earlier turn")
        return seats[0]

    def _senders(self, arrival: Arrival) -> list[Seat]:
        for name in arrival.senders:
            seats = self._called(name) or (named_in(name, self.seats) if arrival.file else [])
            if seats:  # one player may have several kingdoms
                return (len(seats) > 1 and titled_for(arrival.text, seats)) or seats
        return []

    def _called(self, name: str) -> list[Seat]:
        given = self.players.get(slug(name))
        return [given] if given else senders(name, self.seats)

    def _doubts(self, arrival: Arrival, seat: Seat) -> Iterator[str]:
        """Why a post that was taken may not be this kingdom's for this step."""
        named = {name: self._called(name) for name in arrival.senders}
        for name, seats in named.items():
            if seats and seat not in seats and not arrival.chat:
                yield f"it is for {seat.name}, but {name} plays {listed(s.name for s in seats)}"
        if arrival.bot or (arrival.chat and not any(map(named.get, arrival.senders[:2]))):
            yield f"{arrival.senders[0]} is known only by a nickname, which anyone can take"
        if arrival.file and arrival.saved < self.since:
            yield f"this file was saved before {self.docket.moment} opened"

    def _unplaced(self, arrival: Arrival, seats: list[Seat]) -> str:
        name = next(iter(arrival.senders), "")
        if seats:
            return f"it could be from {listed((s.name for s in seats), 'or')}: submit it by hand"
        known = [*(seat.name for seat in self.seats), *(s.player for s in self.seats if s.player)]
        return f'{unknown("kingdom or player", name, known)} (use --player "{name}=KINGDOM")'

    def _as_chatter(self, arrival: Arrival, seats: list[Seat]) -> Handled | None:
        scope, seat = self.view.now, seats[0] if seats else None
        kingdom = scope.game.kingdom((seat or self.seats[0]).id)
        staff = arrival.bot or slug(self.campaign.founded.gm) in map(slug, arrival.senders)
        if (seat or not staff) and meant_as_orders(scope, kingdom, arrival.text):
            return None
        doubt = arrival.fault
        if seat and not doubt and resembles_orders(scope, kingdom, arrival.text):
            doubt = f"taken as chatter, though it begins like an order: {arrival.text[:80]!r}"
        warnings = [Problem(doubt)] if seat and doubt else []
        return structs.replace(_handled(arrival, "chatter", seat), warnings=warnings)

    def _used_before(self, arrival: Arrival, seat: Seat) -> bool:
        """Whether a file has been lying in the folder since a step that is over."""
        if arrival.saved > self.since:
            return False
        steps = self.campaign.steps[:-1]
        later = takewhile(lambda s: self.store.seal(s.opened).at >= arrival.saved, reversed(steps))
        first = steps[max(0, len(steps) - len(list(later)) - 1)]
        filed = facts(self.view.record(first.opened), PostFiled)
        return any(
            (post.kingdom, post.post) == (seat.id, arrival.text)
            for event, post in filed
            if event.moment != self.docket.moment
        )

    @cached_property
    def _on_record(self) -> dict[str, list[tuple[str, str]]]:
        """The time and text of each post of the open step, by kingdom."""
        posts: dict[str, list[tuple[str, str]]] = {}
        for post in self.docket.posts.values():
            text = post.filed[1].post if post.filed else ""
            posts.setdefault(post.received.kingdom, []).append((post.received.sent, text))
        return posts

    def take(self, arrival: Arrival, seat: Seat) -> Handled:
        if passed_over := next(self._objections(arrival, seat), None):
            return passed_over
        draft = Draft(self.store, self.store.campaign())
        draft.scope = self.view.now  # posts change no state, so one loading serves for all
        try:
            if arrival.fault and not arrival.chat:
                raise Refused(arrival.fault, [Problem(arrival.fault)])
            done = file_post(
                draft, seat, arrival.text, arrival.source, arrival.sent, False, self.terms.refer
            )
        except Refused as refusal:
            if not refusal.problems:
                raise
            note = refusal.message.removesuffix(":")
            refused = _handled(arrival, "refused", seat, note if "(" in note else "")
            return structs.replace(refused, problems=list(refusal.problems))
        fate: Fate = "unchanged" if done.sealed.repeated else "late" if done.late else "recorded"
        note = f"in place of: {'; '.join(done.replaced)}" * bool(done.replaced and not done.late)
        warnings = [*map(Problem, self._doubts(arrival, seat)), *done.warnings]
        if fate == "recorded":
            warnings += likely_failures(self.view.now, done.draft.campaign, seat.id)
        return structs.replace(
            _handled(arrival, fate, seat, note),
            orders=done.orders,
            receipt=done.sealed.seal,
            warnings=sorted(warnings, key=lambda warning: warning.line or 0),
        )

    def _objections(self, arrival: Arrival, seat: Seat) -> Iterator[Handled]:
        """A second run must not undo what the GM has mended by hand since the first."""
        earlier = self._on_record.get(seat.id, [])
        undated = arrival.sent == self.now
        closed = self.campaign.affairs.closed_to.get(seat.id, ())
        misfiled = (p.filed for p in self.docket.posts.values() if p.event.commit in closed)
        if any(filed and filed[1].post == arrival.text for filed in misfiled):
            yield _handled(arrival, "superseded", seat, "by a ruling that it was misfiled")
        if any(text == arrival.text and (undated or at == arrival.sent) for at, text in earlier):
            yield _handled(arrival, "unchanged", seat)
        late = self.docket.is_late(arrival.sent)
        rivals = self.docket.latest_posts(seat.id) if late else self.docket.in_force.get(seat.id)
        if rivals and rivals[-1].received.sent > arrival.sent:
            yield _handled(arrival, "superseded", seat, "by orders that are already recorded")
