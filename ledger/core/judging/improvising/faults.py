"""The places where a game's holdings are not what its rules assume."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct, defstruct, structs

from ledger.core.base.errors import KeyPath, Problem, Refused, placed
from ledger.core.base.names import counted
from ledger.core.events.codec import Damaged, typed
from ledger.core.kit.sightings import Sighting
from ledger.core.rulebook.assumptions import NATURAL, Assumed, Check, Items
from ledger.core.rulebook.contract import Layer
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder, Holding, Kingdom

MISSING = "missing"
_HOMES = {
    "kingdom": "only a kingdom can hold this",
    "world": "only the world can hold this: write `world` in place of the kingdom",
    "battle": "this exists only within a battle",
    "sighting": "this exists only as what a kingdom has seen of another's",
}


class Fault(NamedTuple):
    where: str
    path: KeyPath
    value: str  # tells it from other faults in the same field
    cause: str  # empty if the check could not be made, for a fault that lies elsewhere

    @property
    def key(self) -> object:
        """A key that stays the same when other edits move this fault or change its advice."""
        return self.where, tuple(key for key in self.path if isinstance(key, str)), self.value

    def __str__(self) -> str:
        return placed(Problem(self.cause, path=self.path), self.where)


def whereabouts(holder: Holder, holding_id: str) -> str:
    return f"{holding_id} of {holder.name if isinstance(holder, Kingdom) else 'the world'}"


def faults(scope: Scope) -> Iterator[Fault]:
    for holder in (scope.game.world, *scope.game.kingdoms):
        yield from Inspector(scope, holder).faults()


class Inspector:
    """A check of one kingdom's holdings, or the world's, against what is assumed of them."""

    def __init__(self, scope: Scope, holder: Holder) -> None:
        self.mix, self.holder = scope.mix, holder
        every = (
            each for layer in scope.mix.parts(Layer) for each in layer.assumptions(scope, holder)
        )
        self.assumed: dict[type, Assumed] = {each.shape: each for each in every}

    def faults(self) -> Iterator[Fault]:
        for id_, held in self.holder.holdings.items():
            holding, where = self.mix.holding(held), whereabouts(self.holder, id_)
            if not self.may_hold(type(holding)):
                yield Fault(where, (), "its holder", _HOMES[str(self.assumed[type(holding)].home)])
            elif type(holding) in self.assumed:
                yield from self._within(holding, None, where, ())
        for kind in filter(self.may_hold, self.mix.holdings.values()):
            if kind in self.assumed and self.assumed[kind].needed and not self.holder.all(kind):
                where = whereabouts(self.holder, kind.kind.partition("/")[0])
                yield Fault(where, (), MISSING, "the rules need one, so change it with `set`")

    def may_hold(self, kind: type[Holding]) -> bool:
        home = self.assumed[kind].home if kind in self.assumed else "either"
        return home in ("either", "kingdom" if isinstance(self.holder, Kingdom) else "world")

    def of_fields(self, kind: type[Holding], fields: dict[str, Any], where: str) -> Iterator[Fault]:
        """The faults that some fields would have in any holding of a kind. Raises on a misfit."""
        types = {field.name: field.type for field in structs.fields(kind)}
        shape = defstruct("part", [(name, types[name]) for name in fields])
        values = structs.asdict(typed(fields, shape))
        for name, value in values.items() if kind in self.assumed else ():
            yield from self._within(value, self.assumed[kind].fields.get(name), where, (name,))

    def _within(
        self, value: Any, check: Check | Items | None, where: str, path: KeyPath
    ) -> Iterator[Fault]:
        if isinstance(value, Struct):
            yield from self._shape(value, where, path)
        elif isinstance(value, tuple | list | dict):
            items = check if isinstance(check, Items) else Items(check)
            yield from self._items(value, items, where, path)
        elif value is not None and callable(check):
            yield from _tried(check, value, Fault(where, path, repr(value), ""))
        elif type(value) in (int, Fraction):
            yield from _tried(NATURAL, value, Fault(where, path, repr(value), ""))

    def _shape(
        self, value: Struct, where: str, path: KeyPath, whole: bool = True
    ) -> Iterator[Fault]:
        assumed = self.assumed.get(type(value)) or Assumed(type(value), None, (), {})
        for name, each in structs.asdict(value).items():
            if isinstance(value, Sighting) and name == "fields":
                yield from self._sighted(value, where)
            else:
                yield from self._within(each, assumed.fields.get(name), where, (*path, name))
        for number, check in enumerate(assumed.wholes if whole else ()):
            yield from _tried(check, value, Fault(where, path, f"whole {number}", ""))

    def _sighted(self, sighting: Sighting, where: str) -> Iterator[Fault]:
        """Check a sighting's copy field by field: the rules read it, but it may be partial."""
        try:
            copy = typed(sighting.fields, self.mix.holdings[sighting.of_kind])
        except (KeyError, Damaged):
            yield Fault(where, ("fields",), "", f"they are not those of a {sighting.of_kind}")
            return
        if type(copy) in self.assumed:
            yield from self._shape(copy, where, ("fields",), whole=False)

    def _items(self, value: Any, items: Items, where: str, path: KeyPath) -> Iterator[Fault]:
        if len(value) < items.least:
            yield Fault(where, path, "too few", f"it needs {_entries(items, items.least)}")
        if len(value) > items.most:
            yield Fault(where, path, "too many", f"it takes {_entries(items, items.most)}")
        if items.distinct:
            for each in (each for number, each in enumerate(value) if each in value[:number]):
                yield Fault(where, path, f"{each!r} again", f"{each} is there twice")
        for key, each in value.items() if isinstance(value, Mapping) else enumerate(value):
            if items.keys:
                yield from _tried(items.keys, key, Fault(where, path, repr(key), ""))
            yield from self._within(each, items.each, where, (*path, key))


def _entries(items: Items, limit: int) -> str:
    entries = counted(limit, "entry", "entries")
    if items.least == items.most:
        return entries
    return f"at least {entries}" if limit == items.least else f"at most {entries}"


def _tried(check: Check, value: object, fault: Fault) -> Iterator[Fault]:
    try:
        check(value)
    except Exception as error:
        if isinstance(error, Refused) and not isinstance(error, Damaged):
            fault = fault._replace(cause=error.message)
        yield fault
