"""A calculator for each spell that the book prices, and for each discipline."""

import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, defstruct, field, structs

from ledger.core.base.amounts import term
from ledger.core.base.errors import Refused
from ledger.core.base.names import listed
from ledger.core.base.shapes import Natural, Positive, Shape, fit
from ledger.core.kit.refusals import refusing
from ledger.core.rulebook.contract import Calculator, packaged
from ledger.core.rulebook.figures import Figure, Finding
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.juice import rates
from ledger.rulesets.erf.juice.rates import Rate
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.traits.ranks import read_rank
from ledger.rulesets.erf.traits.trees import DISCIPLINES
from ledger.rulesets.erf.words.readers import read_choice

Results = Sequence[Figure | Finding]


class _Ranked(Shape, frozen=True):
    rank: str


class MathamancyKeys(_Ranked, frozen=True):
    """The juice to add to one roll."""

    bonus: Positive


class LuckamancyKeys(_Ranked, frozen=True):
    """The juice to exchange one die for another."""

    was: Annotated[int, Meta(ge=1, le=10)] = field(name="from")
    to: Annotated[int, Meta(ge=1, le=10)]


class DominateKeys(_Ranked, frozen=True):
    """The juice to dominate a unit with Thinkamancy."""

    hits: Positive
    turns: Positive


class PredictamancyKeys(_Ranked, frozen=True):
    """The juice for a reroll: of your die or the enemy's, and after how many earlier ones."""

    enemy: bool = False
    earlier: Annotated[int, Meta(ge=0, le=20)] = 0


class LookKeys(_Ranked, frozen=True):
    """The juice to see some hexes, each at one distance."""

    hexes: Annotated[int, Meta(ge=1, le=250_000)] = 1
    distance: Natural = 0


class SignamancyKeys(_Ranked, frozen=True):
    """The juice to make a unit of some Hits look like one of others."""

    hits: Positive
    seeming: Positive


class PierceKeys(_Ranked, frozen=True):
    """The juice that avoids the penalty against a veil over some Hits, and that gives the bonus."""

    hits: Positive


class RetconjurationKeys(_Ranked, frozen=True):
    """The juice to mimic a spell that takes so much at Basic."""

    juice: Positive


def _pierce(tables: Tables, keys: PierceKeys) -> Results:
    even = rates.matching(tables, read_rank(keys.rank), keys.hits)
    return [
        Figure("juice", rules.PIERCING, (term("the veil, at this rank", even),)),
        Figure("best", rules.PIERCING, (term("twice that", 2 * even),)),
    ]


def _mimic(tables: Tables, keys: RetconjurationKeys) -> Results:
    return [Rate(tables, "find", 1, mimic=read_rank(keys.rank)).bill(term("at Basic", keys.juice))]


def _by_amount(key: str, rate: Rate, keys: Any) -> Figure:
    amount, magic = getattr(keys, key), rate.tables.magic
    bill = rate.cost(amount)
    if rate.spell == "prepare" and amount > magic.most_discount:
        raise Refused(f"the discount is at most {magic.most_discount}%")
    if rate.spell == "trap" and bill.value > (limit := magic.trap_limit[rate.rank - 1]):
        raise Refused(f"that is {bill.value} juice, and {rate} puts at most {limit} in a hex")
    return bill


# The spells that are priced on one amount, and what that amount is.
_PLAIN = {
    "find": "hexes",
    "turn": "hits",
    "hasten": "pop",
    "cloth-golem": "hits",
    "quicken": "move",
    "phase": "units",
    "special": "units",
    "portal": "portals",
    "prepare": "percent",
    "dirt-golem": "hits",
    "trap": "damage",
    "change": "difference",
    "redouble": "attack",
    "dupe": "hits",
    "replicate": "hits",
    "thinkagram": "messages",
    "veil": "hits",
    "double": "hits",
    "pacify": "hits",
    "plant": "hits",
    "poison": "hits",
    "truce": "hexes",
    "match": "damage",
    "stun": "hits",
    "shock": "damage",
    "uncroak": "hits",
    "hats": "pairs",
    "pull": "hits",
    "rig": "dice",
    "rhyme": "move",
    "amplify": "percent",
    "heal": "hits",
    "enrich": "percent",
    "mint": "shmuckers",
}
_ROWS = {"uncroak": "uncroaked"}  # those whose row in the table has another name


def _calculator(
    name: str, keys: type[Shape], run: Callable[[Any, Any], Results], example: str
) -> Calculator:
    return Calculator(name, keys, refusing()(run), example)


class _Use(NamedTuple):
    """A spell that the book prices."""

    name: str
    row: str
    keys: type[Shape]
    price: Callable[[Rate, Any], Figure]
    example: str

    def run(self, tables: Tables, keys: Any) -> Results:
        return [self.price(Rate(tables, self.row, read_rank(keys.rank)), keys)]

    def calculator(self, name: str) -> Calculator:
        return _calculator(name, self.keys, self.run, self.example)


def _plain(name: str, key: str) -> _Use:
    about = {"__doc__": f"The juice for `{name}`, by its {key}."}
    keys: Any = defstruct(
        "Keys", [(key, Positive, 1)], bases=(_Ranked,), namespace=about, frozen=True
    )
    row = _ROWS.get(name, name)
    return _Use(name, row, keys, partial(_by_amount, key), f"rank=master {key}=10")


_USES = (
    _Use(
        "calculate",
        "calculate",
        MathamancyKeys,
        lambda rate, k: rates.calculation(rate, k.bonus),
        "rank=master bonus=4",
    ),
    _Use(
        "swap",
        "swap",
        LuckamancyKeys,
        lambda rate, k: rate.cost(abs(k.to - k.was)),
        "rank=basic from=4 to=6",
    ),
    _Use(
        "dominate",
        "dominate",
        DominateKeys,
        lambda rate, k: rates.domination(rate, k.hits, k.turns),
        "rank=master hits=10 turns=2",
    ),
    _Use(
        "reroll",
        "reroll",
        PredictamancyKeys,
        lambda rate, k: rates.reroll(rate, k.enemy, k.earlier),
        "rank=expert enemy=yes",
    ),
    _Use(
        "look",
        "look",
        LookKeys,
        lambda rate, k: rates.looking(rate, [k.distance] * k.hexes),
        "rank=basic distance=4",
    ),
    _Use(
        "disguise",
        "disguise",
        SignamancyKeys,
        lambda rate, k: rate.cost(rates.difference(rate.tables, k.hits, k.seeming)),
        "rank=basic hits=8 seeming=3",
    ),
    *(_plain(name, key) for name, key in _PLAIN.items()),
)


def _one_of(uses: Sequence[_Use], tables: Tables, keys: Shape) -> Results:
    """Work out the use that the keys name.

    If they name none, try every use that takes those keys, and refuse unless all the results agree.
    """
    given = {key: value for key, value in structs.asdict(keys).items() if value is not None}
    by_name = {use.name: use for use in uses}
    if "use" in given:
        fitting = [by_name[read_choice("use", given.pop("use"), by_name)]]
    else:
        fitting = [use for use in uses if given.keys() <= set(use.keys.__struct_fields__)]
    results = [use.run(tables, fit(given, use.keys)) for use in fitting]
    if not results or any(each != results[0] for each in results):
        choices = (f"use={use.name}" for use in fitting or uses)
        raise Refused(f"say which spell, with {listed(choices, 'or')}")
    return results[0]


def _discipline(name: str, uses: Sequence[_Use]) -> Calculator:
    """A discipline's calculator, which takes the keys of any of its spells."""
    if len(uses) == 1:
        return uses[0].calculator(name)
    amounts = dict.fromkeys(key for use in uses for key in use.keys.__struct_fields__[1:])
    fields: Any = [("use", str | None, None), *((key, Positive | None, None) for key in amounts)]
    spells = listed((f"`{use.name}`" for use in uses), "or")
    about = {"__doc__": f"The juice for {spells}. Add `use` where the keys do not say which."}
    keys: Any = defstruct("Keys", fields, bases=(_Ranked,), namespace=about, frozen=True)
    example = f"use={uses[0].name} {uses[0].example}"
    return _calculator(name, keys, partial(_one_of, uses), example)


def _disciplines() -> Iterator[Calculator]:
    rows = tomllib.loads(packaged("ledger.rulesets.erf", "tables.toml"))["spells"]
    for name in DISCIPLINES:
        if uses := [use for use in _USES if rows[use.row]["discipline"] == name]:
            yield _discipline(name, uses)


SPELL_CALCULATORS = (
    *_disciplines(),
    _calculator("retconjuration", RetconjurationKeys, _mimic, "rank=master juice=9"),
    *(use.calculator(use.name) for use in _USES),
    _calculator("pierce", PierceKeys, _pierce, "rank=basic hits=10"),
)
