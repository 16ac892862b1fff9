"""How an order names units: `Oriel's stack`, `Piker 4172`, `3 Pikers at C2`, `all at C2`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct, structs

from ledger.core.base.errors import Refused
from ledger.core.base.names import match, slug, title, unknown
from ledger.core.base.rules import Impossible, Rule
from ledger.core.events.envelope import Stored
from ledger.core.maps.grid import Grid
from ledger.core.rulebook import slots
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf.holdings import City
from ledger.rulesets.erf.pieces import Design, Unit
from ledger.rulesets.erf.tables import GAITS
from ledger.rulesets.erf.traits import SUBTYPES

_CLASSES = ("ruler", "heir", "warlord", "caster", "troop", *SUBTYPES)
_EVERYONE = ("all", "everyone", "everything", "stack", "unit", "units")
COMMON_KINDS = {kind: title(kind) for kind in (*_CLASSES, *GAITS)}

_HEX = re.compile(r"[a-z]{1,3}[0-9]{1,4}", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*?) ?#?([0-9]{4,7})")
_PLACED = re.compile(r"(.+) (?:at|in|from) (.+)", re.IGNORECASE)
_STACK_OF = re.compile(r"(.+?)(?:'s|')? stack", re.IGNORECASE)
_FILLER = re.compile(r"^(?:(?:all|the|my|our) )+", re.IGNORECASE)


class Pick(Stored, frozen=True):
    """Some units as an order names them. What it leaves out does not narrow the choice."""

    number: int | None = None
    name: str = ""
    kind: str = ""
    at: str = ""
    count: int | None = None
    stack: bool = False  # and all that stand with them
    enemy: bool = False

    def fits(self, unit: Unit) -> bool:
        design = unit.design
        kinds = ("", slug(unit.title), design.gait, design.subtype, "" if design.role else "troop")
        return (
            self.number in (None, unit.number)
            and self.name in ("", slug(unit.name))
            and self.at in ("", unit.at)
            and self.kind in kinds
        )


Party = tuple[Pick, ...]


def picked(party: Party, among: Sequence[Unit]) -> list[Unit]:
    found: dict[int, Unit] = {}
    for pick in party:
        free = (unit for unit in among if pick.stack or unit.number not in found)
        fitting = list(filter(pick.fits, free))[: pick.count]
        if pick.stack:
            places = {unit.at for unit in fitting}
            fitting = [unit for unit in among if unit.at in places]
        found |= {unit.number: unit for unit in fitting}
    return list(found.values())


def check_name_is_free(side: Kingdom, name: str, rule: Rule) -> None:
    """For a design or a character: orders must be able to tell it from all else."""
    words = slug(name).split("-")
    if (
        match(name, (*_CLASSES, *_EVERYONE))
        or words[0] in ("enemy", "all")
        or words[-1] == "stack"
        or _count(words[0])
        or any(character.isdigit() for character in name)
    ):
        raise Impossible(rule, f"Orders could not tell {name} from a number or another word.")
    taken = [unit.name for unit in side.all(Unit)] + [design.name for design in side.all(Design)]
    taken += [popping.name for city in side.all(City) for popping in city.queue]
    if match(name, map(slug, filter(None, taken))):
        raise Impossible(rule, f"{side.name} has a {name} already.")


def _count(word: str) -> int | None:
    with suppress(Refused):
        return int(slots.COUNT.read(word))
    return None


def plainly(name: str) -> str:
    """A name that can stand unquoted in a list."""
    return name if re.fullmatch(r"(?:[^\W_]|[' -])+", name) else slug(name)


def plural(name: str) -> str:
    """One that `match` reads back."""
    if name.endswith("man"):
        return name[:-3] + "men"
    return name if name.endswith("s") or slug(name) in (*GAITS, "uncroaked") else name + "s"


class Roll(Struct, frozen=True):
    """The units that a side can name, its own or those in its sight."""

    what: str
    grid: Grid
    cities: Mapping[str, str]  # their hexes, by id
    titles: Mapping[int, str]
    kinds: Mapping[str, str]
    names: Mapping[str, str]

    def place(self, text: str) -> str:
        if city := match(text, self.cities):
            return self.cities[city]
        if _HEX.fullmatch(text):
            return self.grid.square(text)
        raise Refused(unknown("hex or city", text, map(title, self.cities)))

    def read(self, text: str) -> Party:
        pieces = [piece.strip() for piece in re.split(r"[,;&+]", text) if piece.strip()]
        if not pieces:
            raise Refused("name some units, such as 3 Pikers at C2")
        return tuple(pick for piece in pieces for pick in self._picks(piece))

    def _picks(self, text: str) -> Iterable[Pick]:
        try:
            return [self.pick(text)]
        except Refused:
            parts = re.split(r"(?i)(?:^| )and ", text)
            if len(parts) == 1:
                raise
            return [self.pick(part) for part in parts if part]

    def pick(self, text: str) -> Pick:
        bare = _FILLER.sub("", text)
        for spelling in (text, bare):
            if slug(spelling) in self.names:
                return Pick(name=slug(spelling))
            if kind := match(spelling, self.kinds):
                return Pick(kind=kind)
        if slug(bare) in _EVERYONE:
            return Pick()
        if _HEX.fullmatch(bare):
            return Pick(at=self.place(bare))
        if found := _PLACED.fullmatch(text):
            return structs.replace(self.pick(found[1]), at=self.place(found[2]))
        if found := _STACK_OF.fullmatch(bare):
            return structs.replace(self.pick(found[1]), stack=True)
        if found := _NUMBERED.fullmatch(bare):
            return self._numbered(found[1], int(found[2]))
        first, _, rest = bare.partition(" ")
        if rest and (count := _count(first)):
            return structs.replace(self.pick(rest), count=count)
        raise Refused(unknown(self.what, bare, [*self.names.values(), *self.kinds.values()]))

    def _numbered(self, called: str, number: int) -> Pick:
        if number not in self.titles:
            labels = (f"{each} {n}" for n, each in self.titles.items())
            raise Refused(unknown(self.what, f"{called} {number}".strip(), labels))
        if called and not match(called, ("unit", slug(self.titles[number]))):
            raise Refused(f"unit {number} is {self.titles[number]} {number}, and no {called}")
        return Pick(number)

    def spell(self, party: Party) -> str:
        return ", ".join(map(self._spell, party))

    def _spell(self, pick: Pick) -> str:
        if pick.number:
            who = f"{plainly(self.titles[pick.number])} {pick.number}"
        elif pick.name:
            who = plainly(self.names[pick.name])
        elif pick.kind:
            kind = plainly(self.kinds[pick.kind])
            one = pick.count == 1 or pick.stack or pick.kind in ("ruler", "heir")
            who = kind if one else plural(kind)
        else:
            who = "units" if pick.count else "all"
        count = f"{pick.count} " * bool(pick.count)
        return count + who + "'s stack" * pick.stack + f" at {pick.at}" * bool(pick.at)
