"""What happened in some events: rulings, battles, and each kingdom's orders and fortunes."""

from collections.abc import Sequence

from ledger.core import outcomes, record
from ledger.core.amounts import exact, working
from ledger.core.events import WORLD, Event, facts
from projections.prose import Bullets, Item, Page, Paragraph, Table, section
from projections.telling import Teller
from projections.threads import Threads


class Story:
    def __init__(
        self, events: Sequence[Event], teller: Teller, cite: bool = False, strengths: bool = False
    ) -> None:
        """`cite` adds rule ids and dice addresses; `strengths` adds each army's working."""
        self.events = events
        self.teller = teller
        self.cite = cite
        self.strengths = strengths
        self.threads = Threads(events)
        self._by_stream: dict[str, list[Event]] = {}
        for event in events:
            self._by_stream.setdefault(event.stream, []).append(event)

    def line(self, event: Event) -> str:
        text = self.teller.news(event)
        if isinstance(event.fact, outcomes.QuestionSettled):
            rulings = facts(self.threads.causes(event), record.Ruled)
            text += "".join(f" Reason: {ruling.why}" for _, ruling in rulings)
        if not (self.cite and text) or isinstance(event.fact, outcomes.OrderFailed):
            return text
        address = f" at {event.fact.address}" if isinstance(event.fact, outcomes.Rolled) else ""
        return f"{text}{address} [{self.teller.rule(event)}]"

    def rulings(self) -> Page:
        items = []
        for event, _ in facts(self.events, record.Ruled):
            effects = self.threads.effects(event)
            if any(facts(effects, outcomes.QuestionSettled)):
                continue  # an answer is told beside its question
            items.append(Item(self.line(event)))
            for effect in effects:
                if self.line(effect):
                    whose = f"{self.teller.name(effect.kingdom)}: " * bool(effect.kingdom)
                    items.append(Item(whose + self.line(effect), 1))
        return section("From the GM", Bullets(items))

    def world(self) -> Page:
        lines = [self.line(event) for event in self._unruled(WORLD)]
        return section("Rolls and the wider world", Bullets([Item(each) for each in lines if each]))

    def kingdom(self, id_: str) -> Bullets:
        """In the order things happened, with all that came of one order under that order."""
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

    def battles(self) -> Page:
        streams = (stream for stream in self._by_stream if stream.startswith("battle/"))
        return [block for stream in streams for block in self._battle(self._by_stream[stream])]

    def _battle(self, events: Sequence[Event]) -> Page:
        opened = next((fact.name for _, fact in facts(events, outcomes.BattleOpened)), "")
        name = opened or self.teller.battle(events[0].stream)
        before: list[Item] = []
        rows: list[list[object]] = []
        ending, sides = "The battle is not over.", []
        for event in events:
            match fact := event.fact:
                case outcomes.Exchanged():
                    sides = [self.teller.name(blow.kingdom) for blow in fact.blows]
                    rows.append(
                        [fact.round, *(self._blow(event, b) for b in fact.blows), fact.text]
                    )
                case outcomes.BattleEnded():
                    ending = fact.text
                case outcomes.Rolled() if any(
                    facts(self.threads.effects(event), outcomes.Exchanged)
                ):
                    pass  # it is in the table
                case _ if text := self._battle_line(event):
                    if rows:
                        rows[-1][-1] = f"{rows[-1][-1]} {text}"
                    else:
                        before.append(Item(text))
        table = Table(["Round", *sides, "Result"], rows)
        return section(
            f"Battle: {name}", Bullets(before), table, self._strengths(events), Paragraph(ending)
        )

    def _battle_line(self, event: Event) -> str:
        whose = event.fact.kingdom if isinstance(event.fact, outcomes.Rolled) else None
        return f"{self.teller.name(whose)}'s " * bool(whose) + self.line(event)

    def _blow(self, exchange: Event, blow: outcomes.Blow) -> str:
        rolls = facts(self.threads.causes(exchange), outcomes.Rolled)
        entered = any(roll.source == "entered" for _, roll in rolls)
        return f"{blow.roll} on d{blow.die}" + " (entered)" * entered

    def _strengths(self, events: Sequence[Event]) -> Bullets:
        """Each side's working, whenever it changes."""
        items = []
        last: dict[str, object] = {}
        for _, exchange in facts(events if self.strengths else (), outcomes.Exchanged):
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
            or not any(facts(self.threads.causes(event), record.Ruled))
        ]

    def _order_behind(self, event: Event) -> Event | None:
        orders = facts(self.threads.causes(event), outcomes.OrderTaken)
        return next((order for order, _ in orders if order.stream == event.stream), None)
