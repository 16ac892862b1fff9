"""What a kingdom's race, traits, research, Seeds and boons do to the book's numbers.

Each source becomes a term of its own, so that `why` can list its part in any sum.
"""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, Term, term, total
from ledger.core.base.names import title
from ledger.core.kit.sums import nonzero
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.holdings.realm import Boon, Seed, Study, people_of
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.tables.realm import Race
from ledger.rulesets.fko.tables.stats import Change, Effects, read_change

_CHOSEN = "chosen"  # in a stat's name, it stands for the terrain, good or target that was picked
_VEILED = "an unknown power"


class Source(NamedTuple):
    name: str
    effects: Effects
    subject: str = ""
    times: int = 1
    secret: bool = False


class _Part(NamedTuple):
    source: Source
    change: Change


class Modifiers(Struct, frozen=True):
    race: Race
    parts: dict[str, list[_Part]]
    stacking: str
    veil: bool = False

    @staticmethod
    def of(scope: Scope, kingdom: Kingdom) -> "Modifiers":
        """A kingdom's modifiers. A turn asks often, so they are kept until a source changes."""
        tables, people = scope.tables(Tables), people_of(kingdom)
        research = {study.key: study.level for study in kingdom.all(Study)}
        seeds = (
            Source(seed.name, tables.seeds.get(seed.race, {}) | seed.powers, secret=True)
            for seed in kingdom.all(Seed)
        )
        boons = (Source(boon.name, boon.effects) for boon in kingdom.all(Boon))
        sources = people.race, people.traits, research, (*seeds, *boons)
        kept = scope.derived(Modifiers, dict[str, tuple[object, Modifiers]])
        if kingdom.id not in kept or kept[kingdom.id][0] != sources:
            kept[kingdom.id] = sources, Modifiers.build(tables, *sources)
        built = kept[kingdom.id][1]
        return built if scope.game.world.fog else built.veiled()

    @staticmethod
    def build(
        tables: Tables,
        race: str,
        traits: Iterable[str] = (),
        research: Mapping[str, int] | None = None,
        others: Iterable[Source] = (),
    ) -> "Modifiers":
        """Gather the modifiers from their sources.

        A trait or a research is its id, then any subject: `focus gold`, `unit-bonus kings`.
        """
        parts: dict[str, list[_Part]] = {}
        for source in (*_sources(tables, race, traits, research or {}), *others):
            for stat, text in source.effects.items():
                named = stat.replace(_CHOSEN, source.subject)
                parts.setdefault(named, []).append(_Part(source, read_change(text)))
        return Modifiers(tables.races[race], parts, tables.options.double_bonus_stacking)

    def veiled(self) -> "Modifiers":
        """The same modifiers for sums that others will read: a Seed's part shows, not its name."""
        return replace(self, veil=True)

    def has(self, stat: str) -> bool:
        return self.value(stat) > 0

    def value(self, stat: str, base: Fraction | int = 0) -> Fraction:
        return total(self.terms(stat, base)) if stat in self.parts else Fraction(base)

    def terms(self, stat: str, base: Fraction | int = 0, label: str = "base") -> tuple[Term, ...]:
        """The base, then what each source does to it. Terms of 0 are left out."""
        terms = (term(label, base), *self.changes(stat, base))
        return nonzero(terms)

    def changes(self, stat: str, base: Fraction | int = 0) -> list[Term]:
        """What each source does to a stat.

        They come in order: the setting furthest from the base, sums, factors, and then percentages.
        """
        if not (parts := self.parts.get(stat)):
            return []
        terms, value = list[Term](), Fraction(base)

        def apply(source: Source, amount: Fraction) -> Fraction:
            terms.append(Term(_VEILED if self.veil and source.secret else source.name, amount))
            return amount

        def each(how: str) -> list[tuple[Source, Fraction]]:
            return [(source, change.amount) for source, change in parts if change.how == how]

        if settings := each("set"):
            source, setting = max(settings, key=lambda pair: abs(pair[1] - base))
            value += apply(source, setting - base)
        for source, amount in each("add"):
            value += apply(source, amount * source.times)
        plain, stacking = value, self.stacking if stat.endswith("-yield") else "x4"
        for source, factor in each("times"):
            gain = {
                "x4": value * (factor**source.times - 1),
                "x3": plain * (factor - 1),
                "x2": max(plain * factor - value, ZERO),
            }
            value += apply(source, gain[stacking])
        for source, percent in each("percent"):
            apply(source, value * percent * source.times / 100)
        return list(nonzero(terms))


def _sources(
    tables: Tables, race: str, traits: Iterable[str], research: Mapping[str, int]
) -> Iterator[Source]:
    yield Source(title(race), tables.races[race].effects)
    for trait in traits:
        id_, _, subject = trait.partition(" ")
        yield Source(title(trait), tables.traits[id_].effects, subject)
    for key, level in research.items():
        id_, _, subject = key.partition(" ")
        row, name = tables.research[id_], f"{title(key)} {level}"
        if level:
            yield Source(name, row.effects, subject, times=level)
        if level == row.most:
            yield Source(name, row.at_the_top, subject)
