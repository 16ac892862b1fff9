"""What a kingdom must have before it takes a trait, and the peace that some traits count."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from ledger.core.base.amounts import exact
from ledger.core.kit.wars import wars_of
from ledger.core.maps.paths import routes
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import forces, tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.economy import income
from ledger.rulesets.fko.holdings.land import City, Square, Works, domain_of
from ledger.rulesets.fko.holdings.realm import people_of
from ledger.rulesets.fko.kings import rulers
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.tables import Tables


def unmet(scope: Scope, kingdom: Kingdom, trait: str, turn: int) -> list[str]:
    id_, _, subject = trait.partition(" ")
    lacking = []
    for need, least in scope.tables(Tables).traits[id_].needs.items():
        if (has := _measure(scope, kingdom, need, subject, turn)) < least:
            name = need.replace("chosen", subject).replace("-", " ")
            lacking.append(f"{exact(least)} {name} (it has {exact(Fraction(has))})")
    return lacking


def _measure(scope: Scope, kingdom: Kingdom, need: str, subject: str, turn: int) -> Fraction | int:
    tables, modifiers = scope.tables(Tables), Modifiers.of(scope, kingdom)
    built = [work for works in kingdom.all(Works) for work in works.built]
    rating = kingdom[tracks.HAPPINESS.id]

    def squares() -> list[Square]:
        return income.lands(scope, Atlas.of(scope), kingdom)

    measures: dict[str, Callable[[], Fraction | int]] = {
        "cities": lambda: len(kingdom.all(City)),
        "squares": lambda: len(domain_of(kingdom).squares),
        "economy": lambda: (
            kingdom[need] or income.economy(tables, modifiers, squares(), rating).value
        ),
        "harbors": lambda: built.count("harbor"),
        "fortresses": lambda: built.count("fortress"),
        "soldiers": lambda: forces.soldiers(kingdom),
        "ships": lambda: forces.ships(kingdom),
        "diplomacy": lambda: rulers.diplomacy(kingdom),
        "turns-of-peace": lambda: _turns_of_peace(scope, kingdom, turn),
        "spell-cap": lambda: modifiers.value(need, tables.science.spell_cap),
        "spell-concepts": lambda: modifiers.value(need),
        "chosen-squares": lambda: sum(square.terrain == subject for square in squares()),
        "chosen-income": lambda: sum(
            good.value
            for good in income.goods(tables, modifiers, squares())
            if good.name == subject
        ),
        "chosen-stock": lambda: kingdom[subject],
    }
    if need.startswith("linked-"):
        return _best_network(scope, kingdom)[need]
    return measures[need]() if need in measures else kingdom[need]


def _best_network(scope: Scope, kingdom: Kingdom) -> dict[str, int]:
    """What the stone roads join, in the network that holds most of the kingdom's cities.

    A city needs no road on its own square, and neither does a harbor.
    """
    atlas = Atlas.of(scope)
    players = {each.id for each in scope.game.kingdoms if not each.npc} - {kingdom.id}

    def paved(at: str) -> bool:
        square = atlas.get(at)
        return bool(square and (square.city or {"stone-road", "harbor"} & set(square.works)))

    def ways(at: str) -> list[tuple[str, int]]:
        onward = (near for near in atlas.around(at) if paved(near))
        return [(n, 1) for n in onward if "stone-road" in (*atlas.works(at), *atlas.works(n))]

    best = (0, 0, 0)
    for city in kingdom.all(City):
        reached = [s for way in routes(city.at, ways) if (s := atlas.get(way.end))]
        own = [square for square in reached if square.owner == kingdom.id]
        cities, harbors = sum(bool(s.city) for s in own), sum("harbor" in s.works for s in own)
        best = max(best, (cities, harbors, sum(s.capital and s.owner in players for s in reached)))
    return dict(zip(("linked-cities", "linked-harbors", "linked-capitals"), best, strict=True))


def _turns_of_peace(scope: Scope, kingdom: Kingdom, turn: int) -> int:
    """How long a kingdom has been at peace with enough of the other players."""
    people, enemies = people_of(kingdom), _enemies(scope, kingdom)
    players = (each for each in scope.game.kingdoms if not (each.npc or each.retired))
    rivals = [each.id for each in players if each is not kingdom]
    ended = (turn if id_ in enemies else people.wars.get(id_, people.since) for id_ in rivals)
    spells = sorted((0 if last is None else turn - last for last in ended), reverse=True)
    quota = min(ceil(len(rivals) * scope.tables(Tables).start.peaceful_share), len(rivals))
    return spells[quota - 1] if quota else turn - people.since


def _enemies(scope: Scope, kingdom: Kingdom) -> list[str]:
    wars = wars_of(scope.game, kingdom.id)
    return [war.defender if war.attacker == kingdom.id else war.attacker for war in wars]


def note_wars(clerk: Clerk, kingdom: Kingdom) -> None:
    people = people_of(kingdom)
    wars: dict[str, int | None] = {id_: end or clerk.turn for id_, end in people.wars.items()}
    wars |= dict.fromkeys(_enemies(clerk, kingdom))
    news = [
        f"The peace with {clerk.game.kingdom(id_).name} {'begins anew' if end else 'is broken'}."
        for id_, end in wars.items()
        if people.wars.get(id_, 0) != end
    ]
    if news:
        clerk.change(kingdom, replace(people, wars=wars), rules.PEACE, " ".join(news))
