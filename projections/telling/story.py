"""What happened in some events: rulings, battles, and each kingdom's orders and results."""

from collections.abc import Mapping, Sequence

from ledger.core.base import rules
from ledger.core.base.amounts import exact, working
from ledger.core.base.audience import EVERYONE
from ledger.core.events import outcomes, record
from ledger.core.events.envelope import CAMPAIGN, WORLD, Event, facts
from ledger.core.rulebook.contract import Battles
from ledger.core.state.affairs import unstruck
from ledger.core.state.causes import CauseGraph
from projections.markup.prose import Bad, Bullets, Item, Page, Paragraph, Table, section
from projections.telling.sentences import Teller, as_sentence

# These stand in for a post or the set-up, so what follows from them is told where it always is.
_INPUTS = record.Reorder | record.Reset
_DIPLOMACY = (rules.DEALS.id, rules.GIFTS.id, rules.WAR.id)


class Story:
    """Some events, told in the sections of a report."""

    def __init__(
        self, events: Sequence[Event], teller: Teller, cite: bool = False, strengths: bool = False
    ) -> None:
        """Add rule ids and dice addresses if `cite`, and every blow's working if `strengths`."""
        self.events = events
        self.teller = teller
        self.cite = cite
        self.strengths = strengths
        self._graph = CauseGraph(events)
        self._by_stream: dict[str, list[Event]] = {}
        for event in events:
            self._by_stream.setdefault(event.stream, []).append(event)

    def line(self, event: Event) -> str:
        text = self.teller.news(event)
        if isinstance(event.fact, outcomes.QuestionSettled):
            rulings = facts(self._graph.causes(event), record.Ruled)
            text += "".join(f" Reason: {ruling.why}" for _, ruling in rulings)
        if isinstance(event.fact, outcomes.OrderFailed):
            return Bad(text)
        if not (self.cite and text):
            return text
        address = f" at {event.fact.address}" if isinstance(event.fact, outcomes.Rolled) else ""
        return f"{text}{address} [{self.teller.rule(event)}]"

    def rulings(self) -> Page:
        notes, items = [], []
        standing = {event.id for event in unstruck(self._by_stream.get(CAMPAIGN, []))}
        ruled_in = {event.commit for event, _ in facts(self.events, record.Ruled)}
        cited = {cause for event in self.events for cause in event.causes}
        for event in self._by_stream.get(CAMPAIGN, ()):
            if isinstance(event.fact, record.DisputeRaised) or _rewrites(event):
                items.append(Item(self.line(event)))
            if isinstance(event.fact, record.Seated) and event.commit not in ruled_in:
                items.append(Item(f"{event.fact.seat.name} joins the game."))  # on secret keys
            if not isinstance(ruling := event.fact, record.Ruled):
                continue
            if isinstance(ruling.act, record.Deadline):
                continue  # it has passed by now, and a report ends with the next
            if event.id not in standing:
                items.append(Item(f"Since struck: {self.line(event)}"))
                continue
            if isinstance(ruling.act, record.Answer) and event.id not in cited:
                items.append(Item(f"Not used: {self.line(event)}"))
                continue
            if isinstance(ruling.act, record.Note):
                is_open = event.audience == EVERYONE
                to = "" if is_open else f"To {self.teller.names(event.audience)}: "
                notes.append(Paragraph(to + ruling.act.text))
                continue
            effects = [] if isinstance(ruling.act, _INPUTS) else self._graph.effects(event)
            if any(facts(effects, outcomes.QuestionSettled)):
                continue  # an answer is told beside its question
            items.append(Item(self.line(event)))
            # As at the set-up, a newcomer's sheet says it all.
            for effect in () if isinstance(ruling.act, record.Join) else effects:
                if self.line(effect):
                    items.append(Item(self.teller.whose(effect) + self.line(effect), 1))
        return section("From the GM", *notes, Bullets(items))

    def world(self) -> Page:
        treaties: list[Item] = []
        others: list[Item] = []
        for event in filter(self.line, self._unruled(WORLD)):
            (treaties if event.rule in _DIPLOMACY else others).append(Item(self.line(event)))
        return [
            *section("Treaties and wars", Bullets(treaties)),
            *section("Rolls and the wider world", Bullets(others)),
        ]

    def kingdom(self, id_: str) -> Bullets:
        """A kingdom's news as it happened, with all that came of an order under that order."""
        groups: dict[str, list[Item]] = {}
        for event in self._unruled(f"kingdom/{id_}"):
            if isinstance(event.fact, outcomes.OrderTaken) or not self.line(event):
                continue
            if order := self._order_behind(event):
                so_far = groups.pop(order.id, [Item(self.line(order))])
                groups[order.id] = [*so_far, Item(self.line(event), 1)]
            else:
                groups[event.id] = [Item(self.line(event))]
        return Bullets([item for group in groups.values() for item in group])

    def battles(self, odds: Mapping[str, object] | None = None) -> Page:
        """A section for each battle. `odds` has a sentence on how likely each one's result was."""
        fought = (
            events for stream, events in self._by_stream.items() if stream.startswith("battle/")
        )
        return [block for events in fought for block in self._battle(events, odds or {})]

    def _battle(self, events: Sequence[Event], odds: Mapping[str, object]) -> Page:
        opened = next((fact.name for _, fact in facts(events, outcomes.BattleOpened)), "")
        ending = next((fact.text for _, fact in facts(events, outcomes.BattleEnded)), "")
        first = len(events)
        if any(facts(events, outcomes.Exchanged)):
            rounds = outcomes.Exchanged | outcomes.RoundBegun
            first = next(n for n, event in enumerate(events) if isinstance(event.fact, rounds))
        return section(
            f"Battle: {opened or self.teller.battle(events[0].stream)}",
            *self._account(events[:first]),
            self._exchanges(events[first:]),
            self._strengths(events if self.strengths else ()),
            Paragraph(ending or "The battle is not over."),
            Paragraph(str(odds.get(events[0].stream.partition("/")[2], ""))),
        )

    def _account(self, events: Sequence[Event]) -> Page:
        """Tell every line or, where the rules name their minutiae, only what turned each round."""
        system = self.teller.scope.mix.part(Battles)
        passed_over = {rule.id for rule in system.minutiae} if system else set()
        begun = list(facts(events, outcomes.RoundBegun))
        if self.strengths or not passed_over or len(begun) < 2:
            return [Bullets([Item(text) for text in map(self._aside, events) if text])]
        rounds: dict[int, list[str]] = {}
        number = 0
        for event in events:
            if isinstance(event.fact, outcomes.RoundBegun):
                number = event.fact.round
            elif event.rule not in passed_over and (text := self._aside(event)):
                rounds.setdefault(number, []).append(as_sentence(text))
        items = [Item(text) for text in rounds.pop(0, [])]
        items += (Item(f"Round {n}: {' '.join(texts)}") for n, texts in rounds.items())
        return [Bullets(items), Paragraph(f"`replay {events[0].turn}` has every move and blow.")]

    def _exchanges(self, events: Sequence[Event]) -> Table:
        """A row for each exchange with what it led to, and one for anything between two."""
        first = next((fact.blows for _, fact in facts(events, outcomes.Exchanged)), ())
        sides = [self.teller.name(blow.kingdom) for blow in first]
        rows: list[list[object]] = []
        begun: object = ""  # a round's number, until a row has shown it
        for event in events:
            if isinstance(fact := event.fact, outcomes.RoundBegun):
                begun = fact.round
            elif isinstance(fact, outcomes.Exchanged):
                begun = ""
                rolls = facts(self._graph.causes(event), outcomes.Rolled)
                is_entered = any(roll.source == "entered" for _, roll in rolls)
                mark = " (entered)" if is_entered else ""
                blows = (f"{b.roll} on d{b.die}{mark}" if b.die else "" for b in fact.blows)
                losses = filter(None, map(self._aside, self._graph.effects(event)))
                rows.append([fact.round, *blows, " ".join([fact.text, *losses])])
            elif self._aside(event) and not any(
                facts(self._graph.causes(event), outcomes.Exchanged)
            ):
                rows.append([begun, *("" for _ in sides), self._aside(event)])
                begun = ""
        return Table(["Round", *sides, "Result"], rows)

    def _aside(self, event: Event) -> str:
        """The line of a battle's event, unless the table's dice or the ending tell it already."""
        if isinstance(event.fact, outcomes.Rolled):
            in_table = any(facts(self._graph.effects(event), outcomes.Exchanged))
            whose = f"{self.teller.name(event.fact.kingdom)}: " if event.fact.kingdom else ""
            return "" if in_table else whose + self.line(event)
        return "" if isinstance(event.fact, outcomes.BattleEnded) else self.line(event)

    def _strengths(self, events: Sequence[Event]) -> Bullets:
        """Each side's working, whenever it changes."""
        items = []
        last: dict[str, object] = {}
        for _, exchange in facts(events, outcomes.Exchanged):
            for blow in (blow for blow in exchange.blows if last.get(blow.kingdom) != blow.terms):
                last[blow.kingdom] = blow.terms
                who = f"From round {exchange.round}, {self.teller.name(blow.kingdom)}"
                items.append(
                    Item(f"{who} has strength {exact(blow.strength)}: {working(blow.terms)}")
                )
        return Bullets(items)

    def _unruled(self, stream: str) -> list[Event]:
        """A stream's events, less those that are told under their ruling."""
        return [
            event
            for event in self._by_stream.get(stream, ())
            if isinstance(event.fact, outcomes.QuestionSettled)
            or all(
                isinstance(r.act, _INPUTS)
                for _, r in facts(self._graph.causes(event), record.Ruled)
            )
        ]

    def _order_behind(self, event: Event) -> Event | None:
        orders = facts(self._graph.causes(event), outcomes.OrderTaken)
        return next((order for order, _ in orders if order.stream == event.stream), None)


def _rewrites(event: Event) -> bool:
    """Whether it corrects a resolved step. An undo has a marker too, but its strike tells it."""
    marker = event.fact
    return isinstance(marker, record.Corrected) and (marker.turn, marker.step) < event.moment
