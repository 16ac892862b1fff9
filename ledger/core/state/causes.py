"""Events, linked by their causes."""

from collections.abc import Iterable, Iterator

from ledger.core.events import outcomes, record
from ledger.core.events.envelope import Event
from ledger.core.state.pledges import is_open


def effect_of(event: Event) -> str:
    """The id that an event's causes led to: its own, or that of the event it annotates."""
    return event.fact.event if isinstance(event.fact, outcomes.Annotated) else event.id


class CauseGraph:
    def __init__(self, events: Iterable[Event]) -> None:
        self.by_id: dict[str, Event] = {}
        self._causes: dict[str, list[str]] = {}
        self._effects: dict[str, list[str]] = {}
        for event in events:
            self.by_id[event.id] = event
            effect = effect_of(event)
            self._causes.setdefault(effect, []).extend(event.causes)
            for cause in event.causes:
                self._effects.setdefault(cause, []).append(effect)

    def causes(self, event: Event) -> list[Event]:
        """The events that it cites, and those that an annotation adds for this reader."""
        return [self.by_id[id_] for id_ in self._causes.get(event.id, ()) if id_ in self.by_id]

    def unknown_causes(self, event: Event) -> list[str]:
        return [id_ for id_ in self._causes.get(event.id, ()) if id_ not in self.by_id]

    def ancestry(self, event: Event) -> Iterator[tuple[Event, int]]:
        """An event's causes and theirs, each with its depth."""
        seen, stack = {event.id}, [(cause, 0) for cause in reversed(self.causes(event))]
        while stack:
            cause, depth = stack.pop()
            if cause.id not in seen:
                seen.add(cause.id)
                yield cause, depth
                stack += ((earlier, depth + 1) for earlier in reversed(self.causes(cause)))

    def effects(self, event: Event) -> list[Event]:
        return [self.by_id[id_] for id_ in self._effects.get(event.id, ()) if id_ in self.by_id]

    def post_line(self, event: Event, fog: bool) -> int | None:
        """The line of the post that gave an order, if this reader may see the post."""
        if not isinstance(event.fact, outcomes.OrderTaken) or event.fact.number is None:
            return None
        for source in self.causes(event):
            siblings = (other for cause in self.causes(source) for other in self.effects(cause))
            for filed in (
                each.fact for each in siblings if isinstance(each.fact, record.PostFiled)
            ):
                disclosed = isinstance(source.fact, record.PostDisclosed)
                lines = [line for line in filed.lines if not disclosed or is_open(line.order, fog)]
                return next((each.number for each in lines[event.fact.number - 1 :]), None)
        return None
