"""The twelve trees of traits, their names, and who may learn which."""

from ledger.core.base.errors import Refused
from ledger.core.base.names import match, title, unknown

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


def named(trait: str) -> str:
    return trait.capitalize() if trait.endswith("-mancy") else title(trait)


def open_to(role: str, royal: bool) -> list[str]:
    """The traits that a troop, a warlord or a caster may learn."""
    trees = GENERAL | (MAGIC if role == "caster" else {}) | (ROYAL if royal else {})
    trees |= WARLORD if role == "warlord" or royal else {}
    return [trait for trait, primary in PRIMARY.items() if primary in trees]
