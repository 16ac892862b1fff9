"""The four ranks of a trait, and when one may rise."""

from collections.abc import Iterable, Mapping

from ledger.core.base.errors import Refused
from ledger.core.base.names import listed, slug
from ledger.rulesets.erf.traits.trees import MAGIC, PRIMARY, named, read_trait

Ranks = Mapping[str, int]

RANKS = ("Basic", "Advanced", "Expert", "Master")


def read_rank(text: str) -> int:
    numbers = {word: n for n, name in enumerate(RANKS, 1) for word in (slug(name), str(n))}
    if rank := (numbers | {"novice": 1}).get(text.strip().lower()):
        return rank
    raise Refused(f"a rank is 1 to 4, or {listed(RANKS, 'or')}, not {text!r}")


def read_ranks(written: Mapping[str, str]) -> dict[str, int]:
    return {read_trait(name): read_rank(rank) for name, rank in written.items()}


def spelt(ranks: Ranks) -> str:
    return ", ".join(f"{RANKS[rank - 1]} {named(trait)}" for trait, rank in ranks.items())


def raised(ranks: Ranks, trait: str) -> dict[str, int]:
    return {**ranks, trait: ranks.get(trait, 0) + 1}


def why_barred(ranks: Ranks, trait: str, natural: Iterable[str] = ()) -> str:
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
