"""The twelve trees of traits, and who may learn what."""

from collections.abc import Iterable, Mapping

from ledger.core.base.errors import Refused
from ledger.core.base.names import listed, match, slug, title, unknown

Ranks = Mapping[str, int]

RANKS = ("Basic", "Advanced", "Expert", "Master")

GENERAL = {
    "hardiness": ("melee-attack", "defense", "ranged-attack"),
    "scouting": ("pathfinding", "stealth", "maneuver"),
}
WARLORD = {"leadership": ("offensive-tactics", "defensive-tactics", "mobility")}
ROYAL = {"rulership": ("estates", "contracting", "diplomacy")}
MAGIC = {
    "hocus-pocus": ("findamancy", "predictamancy", "mathamancy"),
    "spookism": ("turnamancy", "dollomancy", "weirdomancy"),
    "stuffamancy": ("dirtamancy", "changemancy", "dittomancy"),
    "eyemancy": ("lookamancy", "thinkamancy", "foolamancy"),
    "hippiemancy": ("flower-power", "signamancy", "date-a-mancy"),
    "naughtymancy": ("shockamancy", "croakamancy", "retconjuration"),
    "stagemancy": ("hat-magic", "carnymancy", "rhyme-o-mancy"),
    "clevermancy": ("luckamancy", "healomancy", "moneymancy"),
}
TREES = GENERAL | WARLORD | ROYAL | MAGIC
PRIMARY = {trait: primary for primary, rest in TREES.items() for trait in (primary, *rest)}
DISCIPLINES = tuple(discipline for three in MAGIC.values() for discipline in three)

# The kinds of unit that magic makes, each with its discipline. Each is also the id of its spell.
SUBTYPES = {
    "cloth-golem": "dollomancy",
    "dirt-golem": "dirtamancy",
    "plant": "flower-power",
    "uncroaked": "croakamancy",
}

_SPELLINGS = {trait: trait for trait in PRIMARY} | {
    "rectonjuration": "retconjuration",
    "dollamancy": "dollomancy",
    "dateamancy": "date-a-mancy",
    "defence": "defense",
}


def read_trait(name: str) -> str:
    if found := match(name, _SPELLINGS):
        return _SPELLINGS[found]
    raise Refused(unknown("trait", name, PRIMARY))


def read_rank(text: str) -> int:
    numbers = {word: n for n, name in enumerate(RANKS, 1) for word in (slug(name), str(n))}
    if rank := (numbers | {"novice": 1}).get(text.strip().lower()):
        return rank
    raise Refused(f"a rank is 1 to 4, or {listed(RANKS, 'or')}, not {text!r}")


def read_ranks(written: Mapping[str, str]) -> dict[str, int]:
    return {read_trait(name): read_rank(rank) for name, rank in written.items()}


def named(trait: str) -> str:
    return trait.capitalize() if trait.endswith("-mancy") else title(trait)


def spelt(ranks: Ranks) -> str:
    return ", ".join(f"{RANKS[rank - 1]} {named(trait)}" for trait, rank in ranks.items())


def raised(ranks: Ranks, trait: str) -> dict[str, int]:
    return {**ranks, trait: ranks.get(trait, 0) + 1}


def open_to(role: str, royal: bool) -> list[str]:
    """The traits that a troop, a warlord or a caster may learn."""
    trees = GENERAL | (MAGIC if role == "caster" else {}) | (ROYAL if royal else {})
    trees |= WARLORD if role == "warlord" or royal else {}
    return [trait for trait, primary in PRIMARY.items() if primary in trees]


def bar(ranks: Ranks, trait: str, natural: Iterable[str] = ()) -> str:
    """Why a trait cannot rise by a rank, if it cannot. A natural one needs no primary."""
    rank, primary = ranks.get(trait, 0), PRIMARY[trait]
    if rank >= len(RANKS):
        return f"{named(trait)} is at {RANKS[-1]} already"
    if trait != primary and trait not in natural and rank >= ranks.get(primary, 0):
        return f"{named(trait)} cannot outrank its primary, {named(primary)}"
    return ""


def magic_ranks(ranks: Ranks) -> int:
    """The ranks that give juice. A natural discipline stands in for the class that it lacks."""
    best: dict[str, int] = {}
    for trait, rank in ranks.items():
        if PRIMARY[trait] in MAGIC:
            best[PRIMARY[trait]] = max(rank, best.get(PRIMARY[trait], 0))
    return sum(best.values())
