"""The rows that events add to an audit database."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ledger.core import outcomes, record
from ledger.core.amounts import ZERO, exact, working
from ledger.core.branches import Lineage
from ledger.core.events import Event, visible
from ledger.core.threads import Threads, effect_of
from ledger.store.seals import Commit
from projections.logs import concerned
from projections.telling import Teller

Row = tuple[str, dict[str, Any]]  # a table, and values to set in the row with that key

_LARGEST_INTEGER = 2**63 - 1


def number(amount: Fraction) -> int | str:
    """As text where SQLite's integers would overflow; its column then holds the nearest real."""
    return exact(amount) if abs(amount) <= _LARGEST_INTEGER else str(exact(amount))


class RowMaker:
    def __init__(
        self,
        viewer: str,
        teller: Teller,
        lineage: Lineage,
        position: int,
        balances: dict[tuple[str, str], Fraction],
    ) -> None:
        self.viewer = viewer
        self.teller = teller
        self.lineage = lineage
        # Counts this audience's events. A row number of the ledger would count secrets too.
        self.position = position
        self.balances = balances

    def rows(self, commit: Commit) -> Iterator[Row]:
        seal, events = commit.seal, list(visible(commit.events, self.viewer))
        yield (
            "commits",
            {"id": seal.commit, "at": seal.at, "seal": seal.seal, "previous": seal.previous},
        )
        threads = Threads(events)
        for event in events:
            self.position += 1
            yield "events", self._event(event)
            effect = effect_of(event)
            yield from (("causes", {"event": effect, "cause": cause}) for cause in event.causes)
            if self.lineage.stands(event):
                place = {"event": event.id, "position": self.position, "turn": event.turn}
                yield from self._of_record(event, place, seal.seal)
                yield from self._of_outcome(event, place, threads)

    def _event(self, event: Event) -> dict[str, Any]:
        return {
            "id": event.id,
            "position": self.position,
            "turn": event.turn,
            "step": event.step,
            "kingdom": concerned(event),
            "text": self.teller.sentence(event),
            "topic": event.fact.topic,
            "rule": event.rule,
            "audience": ", ".join(event.audience),
            "stream": event.stream,
            "commit": event.commit,
            "branch": event.branch,
            "superseded": not self.lineage.stands(event),
        }

    def _of_record(self, event: Event, place: dict[str, Any], seal: str) -> Iterator[Row]:
        match fact := event.fact:
            case record.StepOpened():
                for owner, commitment in fact.commitments.items():
                    when = {"turn": event.turn, "step": event.step}
                    yield (
                        "seeds",
                        {
                            "id": _seed(event, owner),
                            **when,
                            "owner": owner,
                            "commitment": commitment,
                        },
                    )
            case record.SeedRevealed():
                yield "seeds", {"id": _seed(event, fact.owner), "revealed": fact.seed}
            case record.StepResolved():
                yield (
                    "turns",
                    {
                        "id": event.turn,
                        "date": self.teller.scope.date(event.turn),
                        "checkpoint": seal,
                    },
                )
            case record.PostReceived():
                yield (
                    "posts",
                    place
                    | {
                        "kingdom": fact.kingdom,
                        "late": fact.late,
                        "adds": fact.adds,
                        "receipt": seal,
                    },
                )
            case record.PostFiled():
                yield "posts", {"event": event.causes[0], "text": fact.post}
            case record.Ruled():
                text = f"{fact.author} {self.teller.act(fact.act)}"
                yield (
                    "rulings",
                    place
                    | {
                        "kingdom": concerned(event),
                        "author": fact.author,
                        "text": text,
                        "why": fact.why,
                    },
                )

    def _of_outcome(self, event: Event, place: dict[str, Any], threads: Threads) -> Iterator[Row]:
        battle = event.stream.partition("/")[2]
        match fact := event.fact:
            case outcomes.OrderTaken():
                effects = (
                    each.fact for each in threads.effects(event) if each.stream == event.stream
                )
                failure = next(
                    (f.text for f in effects if isinstance(f, outcomes.OrderFailed)), None
                )
                yield (
                    "orders",
                    place | {"kingdom": event.kingdom, "text": fact.text, "failure": failure},
                )
            case outcomes.Posted():
                yield "postings", place | self._posting(event, fact)
            case outcomes.Rolled():
                yield "rolls", place | _roll(event, fact)
            case outcomes.BattleOpened():
                sides = self.teller.names(fact.sides)
                yield (
                    "battles",
                    {"id": battle, "turn": event.turn, "name": fact.name, "sides": sides},
                )
            case outcomes.BattleEnded():
                yield "battles", {"id": battle, "winner": fact.winner, "result": fact.text}
            case outcomes.Exchanged():
                for blow in fact.blows:
                    yield (
                        "blows",
                        place
                        | {"battle": battle, "round": fact.round, "result": fact.text}
                        | _blow(blow),
                    )

    def _posting(self, event: Event, posted: outcomes.Posted) -> dict[str, Any]:
        key = (event.kingdom or "", posted.track)
        self.balances[key] = self.balances.get(key, ZERO) + posted.amount
        return {
            "kingdom": event.kingdom,
            "track": posted.track,
            "amount": number(posted.amount),
            "balance": number(self.balances[key]),
            "text": posted.text,
            "working": working(posted.terms),
            "rule": event.rule,
            "thousandths": number(posted.amount * 1000),
        }


def _seed(event: Event, owner: str) -> str:
    return f"{event.moment.tag}-{owner}"


def _roll(event: Event, roll: outcomes.Rolled) -> dict[str, Any]:
    return {
        "kingdom": roll.kingdom,
        "purpose": roll.text,
        "expression": roll.expression,
        "faces": ", ".join(str(die.face) for die in roll.dice),
        "total": roll.total,
        "source": roll.source,
        "address": roll.address,
        "seed": _seed(event, roll.owner) if roll.source == "seeded" else None,
        "luck": roll.luck,
        "rule": event.rule,
    }


def _blow(blow: outcomes.Blow) -> dict[str, Any]:
    return {
        "kingdom": blow.kingdom,
        "strength": number(blow.strength),
        "die": blow.die,
        "roll": blow.roll,
        "working": working(blow.terms),
    }
