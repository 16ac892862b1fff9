"""A game, read under its rules."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ledger.core.base.audience import EVERYONE, GM, GM_ONLY, Audience, sees
from ledger.core.base.errors import Refused
from ledger.core.base.names import legible, match, unknown
from ledger.core.base.rules import Rule
from ledger.core.base.shapes import Shape
from ledger.core.events.codec import typed
from ledger.core.events.envelope import WORLD
from ledger.core.events.record import Order, Tables
from ledger.core.maps.charts import Chart
from ledger.core.rulebook import slots
from ledger.core.rulebook.contract import Figure, HouseRules, Track
from ledger.core.rulebook.grammar import Form, Vocabulary, read_order, spaced
from ledger.core.rulebook.mix import Mix
from ledger.core.rulebook.orders import deed_of
from ledger.core.state.game import Game, Holding, Kingdom, World

T = TypeVar("T")
S = TypeVar("S", bound=Shape)


def check_visible(kingdom: Kingdom, viewer: str) -> None:
    if not sees(viewer, kingdom.sheet):
        raise Refused(f"{kingdom.name}'s sheet is hidden from {viewer} by the fog")


class Scope:
    def __init__(self, game: Game, mix: Mix, viewer: str = GM) -> None:
        self.game = game
        self.mix = mix
        # Whose events the game was folded from. Whatever that viewer may not see is missing.
        self.viewer = viewer
        self.alone: str | None = None  # in a trial of one post, the only kingdom that has a turn
        self._from_tables: dict[object, tuple[object, Any]] = {}

    @staticmethod
    def bare(mix: Mix, tables: Tables) -> "Scope":
        """The rules with no game under them."""
        return Scope(Game({WORLD: World(False, tables)}), mix)

    def derived(self, key: object, make: Callable[[], T]) -> T:
        """Something that follows from the tables alone, made again only when they change."""
        stored = self.game.world.tables
        if self._from_tables.get(key, (None,))[0] is not stored:
            self._from_tables[key] = (stored, make())
        value: T = self._from_tables[key][1]
        return value

    def tables(self, kind: type[S]) -> S:
        """A ruleset's tables as they stand now."""

        def read() -> S:
            id_ = next(id_ for id_, part in self.mix.parts.items() if part.tables is kind)
            return typed(self.game.world.tables.get(id_), kind)

        return self.derived(kind, read)

    @property
    def realms(self) -> list[Kingdom]:
        """The kingdoms that a phase runs for: those in play whose sheets are here to be read."""
        kingdoms = [self.game.kingdom(self.alone)] if self.alone else self.game.kingdoms
        return [k for k in kingdoms if sees(self.viewer, k.sheet) and not k.retired]

    @property
    def tracks(self) -> dict[str, Track]:
        every = (track for layer in self.mix.layers for track in layer.tracks(self))
        return self.derived(Track, lambda: {track.id: track for track in every})

    @property
    def forms(self) -> list[Form]:
        """Every order that may be given, house rules included."""
        house = (form for own in self._house_rules for form in own.orders(self))
        return self.derived(Form, lambda: [*house, *self.mix.orders.values()])

    @property
    def rules(self) -> dict[str, Rule]:
        house = (rule for own in self._house_rules for rule in own.rules(self))
        return self.derived(Rule, lambda: self.mix.rules | {rule.id: rule for rule in house})

    @property
    def _house_rules(self) -> list[HouseRules]:
        return [layer.house for layer in self.mix.layers if layer.house]

    def rule(self, id_: str) -> Rule:
        return self.rules.get(id_) or Rule(id_, "This rule is no longer in force.")

    def date(self, turn: int) -> str:
        return self.mix.realm.date(self, turn) if self.mix.realm and turn else ""

    def chart(self) -> Chart | None:
        """The map, as far as the viewer knows it."""
        chart = None
        for layer in self.mix.layers:
            chart = layer.chart(self, chart)
        return chart

    def track(self, name: str) -> Track:
        tracks = self.tracks
        if found := match(name, tracks):
            return tracks[found]
        raise Refused(unknown("track", name, tracks))

    def sheet(self, kingdom: Kingdom, viewer: str) -> list[Track]:
        """The tracks on a kingdom's sheet. An NPC has only those that have been posted to."""
        check_visible(kingdom, viewer)
        return [
            track
            for track in self.tracks.values()
            if sees(viewer, track.readers(kingdom))
            and (track.id in kingdom.tracks or not (track.hidden_until_used or kingdom.npc))
        ]

    def figures(self, kingdom: Kingdom) -> list[Figure]:
        return [figure for layer in self.mix.layers for figure in layer.figures(self, kingdom)]

    def line(self, kingdom: Kingdom, holding: Holding) -> str:
        lines = (layer.line(self, kingdom, holding) for layer in self.mix.layers)
        return next(filter(None, lines), None) or str(holding)

    def words(self, kingdom: Kingdom | None) -> Vocabulary:
        """What a kingdom's orders may name or, with none, the GM's decrees."""
        words = {
            "text": slots.TEXT,
            "count": slots.COUNT,
            "amount": slots.AMOUNT,
            "realm": slots.one_of("kingdom", {k.id: k.name for k in self.game.kingdoms}),
        }
        for part in (*self.mix.layers, self.mix.battles):
            words |= part.words(self, kingdom) if part else {}
        return words

    def read_decree(self, text: str) -> Order:
        forms, what = list(self.mix.decrees.values()), "ruling in these rules called"
        return read_order(spaced(legible(text)), forms, self.words(None), what)

    def readers_of_decree(self, order: Order) -> Audience:
        """Who may be told of a decree: those who may see all that it touches."""
        deed = deed_of(order, self.mix.deeds)
        layer = next(e for e in self.mix.layers if any(f.kind is type(deed) for f in e.decrees))
        if readers := layer.readers(self, deed):
            return readers
        subject = self.game.streams.get(f"kingdom/{order.args.get('realm')}")
        if isinstance(subject, Kingdom):
            return subject.sheet
        return GM_ONLY if self.game.world.fog else EVERYONE

    def broken_invariants(self) -> Iterator[str]:
        tracks = self.tracks
        for kingdom in self.game.kingdoms:
            for track in (tracks[id_] for id_ in kingdom.tracks if id_ in tracks):
                value = kingdom[track.id]
                if track.floor is not None and value < track.floor:
                    yield f"{kingdom.name}'s {track.name} is below {track.floor}"
                if track.cap and value > track.cap.of(self, kingdom).value:
                    yield f"{kingdom.name}'s {track.name} is over its cap"
        for layer in self.mix.layers:
            yield from layer.invariants(self)
