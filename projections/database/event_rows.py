"""The rows that follow from a commit's events alone."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ledger.core.events import outcomes, record
from ledger.core.events.envelope import Event
from ledger.core.state.causes import effect_of
from ledger.core.state.dice import pooled_luck
from projections.database.writer import Writer, by_line, number
from projections.telling.logs import concerned
from projections.telling.sentences import Teller

MILLION = 1_000_000

_STRIKES = """SELECT event FROM rulings WHERE event = (SELECT strikes FROM rulings WHERE event = ?)
    AND number < (SELECT number FROM rulings WHERE event = ?)"""


class Rows:
    """Writes one commit, as one audience sees it."""

    def __init__(self, writer: Writer, teller: Teller, events: Sequence[Event], seal: str) -> None:
        self._writer = writer
        self._teller = teller
        self._seal = seal
        # An order and all that comes of it are in one commit.
        taken = {e.id: e.stream for e in events if isinstance(e.fact, outcomes.OrderTaken)}
        self._order_behind = {
            effect_of(event): cause
            for event in events
            for cause in event.causes
            if taken.get(cause) == event.stream
        }

    def write(self, event: Event, position: int, stands: bool, is_told: bool) -> None:
        news = self._teller.news(event)
        self._writer.put(
            "events",
            id=event.id,
            position=position,
            turn=event.turn,
            step=event.step,
            kingdom=concerned(event),
            text=news or self._teller.sentence(event),
            topic=event.fact.topic,
            rule=event.rule,
            audience=", ".join(event.audience),
            stream=event.stream,
            commit=event.commit,
            branch=event.branch,
            superseded=not stands,
            news=bool(news) and is_told and not _is_undo(event),
            for_order=self._order_behind.get(event.id),
            round=getattr(event.fact, "round", None),
        )
        for cause in event.causes:
            self._writer.put("causes", event=effect_of(event), cause=cause)
        place = {"event": event.id, "position": position, "turn": event.turn}
        if event.branch is None:
            self._of_step(event)
            self._of_record(event, place)
        elif stands:
            self._of_outcome(event, place)

    def _of_step(self, event: Event) -> None:
        put, when = self._writer.put, {"turn": event.turn, "step": event.step}
        match fact := event.fact:
            case record.StepOpened():
                for owner, commitment in fact.commitments.items():
                    put("seeds", id=_seed(event, owner), owner=owner, commitment=commitment, **when)
            case record.Seated():
                seed = {"id": _seed(event, fact.seat.id), "owner": fact.seat.id}
                put("seeds", commitment=fact.commitment, **seed, **when)
            case record.SeedRevealed():
                put("seeds", id=_seed(event, fact.owner), revealed=fact.seed)
            case record.OrdersClosed():
                put("steps", luck=pooled_luck(fact.luck), **when)
            case record.StepResolved():
                put("steps", checkpoint=self._seal, commit=event.commit, **when)
                if not fact.turn_goes_on:
                    put("turns", id=event.turn, checkpoint=self._seal)

    def _of_record(self, event: Event, place: dict[str, Any]) -> None:
        put = self._writer.put
        match fact := event.fact:
            case record.PostReceived():
                sent = {"kingdom": fact.kingdom, "late": fact.late, "adds": fact.adds}
                put("posts", receipt=self._seal, **sent, **place)
            case record.PostFiled():
                put("posts", event=event.causes[0], text=fact.post)
            case record.Ruled():
                self._ruling(event, fact, place)
            case record.DisputeRaised():
                put(
                    "disputes",
                    number=self._writer.next_number("disputes"),
                    kingdom=fact.by,
                    disputed=fact.event,
                    complaint=fact.complaint,
                    **place,
                )
            case record.Corrected() if not _is_undo(event):
                put(
                    "corrections",
                    branch=fact.branch,
                    from_turn=fact.turn,
                    from_step=fact.step,
                    to_turn=event.turn - (event.step == 1),
                    author=fact.author,
                    why=fact.why,
                    checkpoint=self._seal,
                    **place,
                )

    def _ruling(self, event: Event, ruling: record.Ruled, place: dict[str, Any]) -> None:
        act = ruling.act
        self._writer.put(
            "rulings",
            number=self._writer.next_number("rulings"),
            kind=act.__struct_config__.tag,
            kingdom=concerned(event),
            author=ruling.author,
            text=f"{ruling.author} {self._teller.act(act)}",
            why=None if isinstance(act, record.Note) else ruling.why,
            for_turn=record.takes_effect(event).turn,
            strikes=act.ruling if isinstance(act, record.Strike) else None,
            settles=act.dispute if isinstance(act, record.Settle) else None,
            verdict=act.verdict if isinstance(act, record.Settle) else None,
            **place,
        )
        for precedent in ruling.cites:
            self._writer.put("precedents", event=event.id, precedent=precedent)
        # To strike a strike restores what it struck, and so on down the chain.
        striker, counts = event.id, True
        while struck := self._writer.value(_STRIKES, striker, striker):
            self._writer.put("rulings", event=struck, struck_by=striker if counts else None)
            striker, counts = struck, not counts

    def _of_outcome(self, event: Event, place: dict[str, Any]) -> None:
        put, battle = self._writer.put, event.stream.partition("/")[2]
        match fact := event.fact:
            case outcomes.OrderTaken():
                put("orders", kingdom=event.kingdom, text=fact.text, **place)
            case outcomes.OrderFailed() if event.id in self._order_behind:
                put("orders", event=self._order_behind[event.id], failure=fact.text)
            case outcomes.Rolled():
                self._roll(event, fact, place)
            case outcomes.BattleOpened():
                put(
                    "battles",
                    id=battle,
                    number=self._writer.next_number("battles"),
                    turn=event.turn,
                    name=fact.name,
                    sides=", ".join(fact.sides),
                )
            case outcomes.BattleEnded():
                put("battles", id=battle, ended=event.turn, winner=fact.winner, result=fact.text)
            case outcomes.Exchanged():
                for blow in fact.blows:
                    put(
                        "blows",
                        battle=battle,
                        round=fact.round,
                        kingdom=blow.kingdom,
                        strength=number(blow.strength),
                        die=number(blow.die),
                        roll=number(blow.roll),
                        won=blow.kingdom == fact.winner,
                        result=fact.text,
                        working=by_line(blow.terms),
                        **place,
                    )

    def _roll(self, event: Event, roll: outcomes.Rolled, place: dict[str, Any]) -> None:
        seeded = roll.source == "seeded"
        self._writer.put(
            "rolls",
            kingdom=roll.kingdom,
            purpose=roll.text,
            expression=roll.expression,
            sides=", ".join(str(die.sides) for die in roll.dice),
            faces=", ".join(str(die.face) for die in roll.dice),
            total=number(roll.total),
            source=roll.source,
            foreseeable=roll.foreseeable,
            address=roll.address,
            seed=_seed(event, roll.owner) if seeded else None,
            luck=roll.luck,
            rule=event.rule,
            **place,
        )
        dice = roll.dice if seeded else ()
        self._writer.tally(
            "luck",
            roller=roll.kingdom or "",
            dice=len(dice),
            pips=number(sum(die.face for die in dice)),
            expected=number(Fraction(sum(die.sides + 1 for die in dice), 2)),
            height=sum(MILLION * (2 * die.face - 1) // (2 * die.sides) for die in dice),
            variance=sum((MILLION - MILLION // die.sides**2) // 12 for die in dice),
            entered=len(roll.dice) - len(dice),
        )


def _is_undo(event: Event) -> bool:
    """A correction that reaches no resolved step. The ruling that strikes tells all of it."""
    marker = event.fact
    return isinstance(marker, record.Corrected) and (marker.turn, marker.step) >= event.moment


def _seed(event: Event, owner: str) -> str:
    return f"{event.moment.tag}-{owner}"
