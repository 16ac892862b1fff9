"""Cultural traits: reading them, their requirements, and the pick and swap."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil

from msgspec import structs

from ledger.core.base.amounts import exact, term
from ledger.core.base.errors import Refused
from ledger.core.base.names import listed, look_up, slug, title
from ledger.core.base.rules import Impossible
from ledger.core.kit.wars import wars_of
from ledger.core.maps.paths import routes
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import NO, YES, Takes
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import forces
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import income, rules, science, tracks
from ledger.rulesets.fko.realm.atlas import Atlas
from ledger.rulesets.fko.realm.holdings import City, Square, Works, domain_of, people_of
from ledger.rulesets.fko.tables import Tables

_STEP = re.compile(r"(.+?)(?:-([0-9]+))?")
_FILLERS = ("on", "in", "of", "for", "step")


def branch_and_step(trait: str) -> tuple[str, int]:
    """The step is 0 for a trait that has none, such as Focus, or where it was not named."""
    found = _STEP.fullmatch(trait.partition(" ")[0])
    assert found
    return found[1], int(found[2] or 0)


def read_trait(tables: Tables, text: str) -> str:
    """`Industrial 1`, `focus on gold`, or a bare branch for its next step."""
    words = [word for word in slug(text).split("-") if word not in _FILLERS] or [""]
    branches = {branch_and_step(id_)[0]: None for id_ in tables.traits}
    cut = next((n for n in range(len(words), 1, -1) if "-".join(words[:n]) in branches), 1)
    id_, rest = look_up("trait", "-".join(words[:cut]), branches)[0], words[cut:]
    if rest and rest[0].isdecimal():
        id_, rest = look_up("trait", f"{id_}-{rest[0]}", tables.traits)[0], rest[1:]
    named = [*tables.terrain, *tables.goods]
    subject = look_up("terrain or good", "-".join(rest), dict.fromkeys(named))[0] if rest else ""
    if id_ in tables.traits and (fault := _subject_fault(tables, id_, subject)):
        raise Refused(fault)
    return f"{id_} {subject}".strip()


def with_lower_steps(tables: Tables, named: Iterable[str]) -> list[str]:
    """Some traits as typed, with the steps on which they rest."""
    held: list[str] = []
    for trait in (read_trait(tables, text) for text in named):
        (branch, step), subject = branch_and_step(trait), trait.partition(" ")[2]
        if branch in tables.traits:
            held.append(trait)
            continue
        if not step and (fault := _subject_fault(tables, f"{branch}-1", subject)):
            raise Refused(fault)
        steps = [*(f"{branch}-{n}" for n in range(1, step)), trait if step else f"{branch}-1"]
        held += [each for each in steps if each not in held]
    return held


def choices(tables: Tables, id_: str) -> list[str]:
    metals = [good for good, row in tables.strategic_goods.items() if row.metal]
    kinds = {"terrain": list(tables.terrain), "metal": metals, "good": list(tables.goods)}
    return kinds.get(tables.traits[id_].choose, [])


def _subject_fault(tables: Tables, id_: str, subject: str) -> str:
    known = choices(tables, id_)
    if known and subject not in known:
        return f"{title(id_)} is taken for one of {listed(known, 'or')}: say which"
    return f"{title(id_)} takes no terrain or good" if subject and not known else ""


def _height(kingdom: Kingdom, branch: str) -> int:
    held = map(branch_and_step, people_of(kingdom).traits)
    return max((step for each, step in held if each == branch), default=0)


def next_step(scope: Scope, kingdom: Kingdom, trait: str) -> str:
    """The trait with its step filled in, if that is the one that the kingdom may take next."""
    tables, (id_, _, subject) = scope.tables(Tables), trait.partition(" ")
    branch, step = branch_and_step(id_)
    if branch in tables.traits:
        return trait
    due = f"{branch}-{_height(kingdom, branch) + 1}"
    if due not in tables.traits:
        raise Impossible(rules.TRAITS, f"{kingdom.name} has every step of {title(branch)}.")
    if step and id_ != due:
        raise Impossible(rules.TRAITS, f"The next step of that branch is {title(due)}.")
    if fault := _subject_fault(tables, due, subject):
        raise Impossible(rules.TRAITS, f"{fault}.")
    return f"{due} {subject}".strip()


def picks_owed(scope: Scope, kingdom: Kingdom, turn: int) -> int:
    start, people = scope.tables(Tables).start, people_of(kingdom)
    earned = turn // start.turns_between_picks - people.since // start.turns_between_picks
    return start.traits + earned - len(people.traits)


def is_picking_time(scope: Scope, turn: int) -> bool:
    return turn % scope.tables(Tables).start.turns_between_picks == 0


def pick(clerk: Clerk, kingdom: Kingdom, named: str) -> None:
    tables = clerk.tables(Tables)
    if picks_owed(clerk, kingdom, clerk.turn) <= 0:
        every = tables.start.turns_between_picks
        due = (clerk.turn // every + 1) * every
        raise Impossible(rules.TRAITS, f"The next pick comes in turn {due}.")
    trait = next_step(clerk, kingdom, named)
    if tables.traits[trait.partition(" ")[0]].needs and not is_picking_time(clerk, clerk.turn):
        raise Impossible(rules.LATE_PICK, f"It is too late for {title(trait)}, which has terms.")
    take(clerk, kingdom, trait)


def swap(clerk: Clerk, kingdom: Kingdom, old: str, new: str) -> None:
    people, (branch, step) = people_of(kingdom), branch_and_step(old)
    if not is_picking_time(clerk, clerk.turn) or people.swapped == clerk.turn:
        every = clerk.tables(Tables).start.turns_between_picks
        raise Impossible(rules.SWAP, f"One trait may be swapped in every {every}th turn.")
    subject = old.partition(" ")[2]
    held = [t for t in people.traits if branch_and_step(t)[0] == branch and t.endswith(subject)]
    if not held or step > _height(kingdom, branch):
        raise Impossible(rules.SWAP, f"{kingdom.name} does not have {title(old)}.")
    dropped = max(held, key=branch_and_step)
    if step and step < _height(kingdom, branch):
        raise Impossible(rules.SWAP, f"A higher step rests on {title(old)}.")
    if people.picked == clerk.turn and people.traits.index(dropped) == len(people.traits) - 1:
        raise Impossible(rules.SWAP, f"{title(dropped)} was only picked in this turn.")
    if branch_and_step(new)[0] == branch and (step or branch_and_step(dropped)[1]):
        raise Impossible(rules.SWAP, "Swap it for a trait of another branch.")
    take(clerk, kingdom, next_step(clerk, kingdom, new), instead_of=dropped)


def take(clerk: Clerk, kingdom: Kingdom, trait: str, instead_of: str = "") -> None:
    id_ = trait.partition(" ")[0]
    row = clerk.tables(Tables).traits[id_]
    if not clerk.under_way and (lacking := unmet(clerk, kingdom, trait, clerk.turn)):
        raise Impossible(rules.TRAITS, f"{title(trait)} needs {listed(lacking)}.")
    if row.surprise and clerk.turn and not _allowed(clerk, kingdom, trait):
        raise Impossible(rules.TRAITS, f"{kingdom.name} is not ready for {title(trait)}.")
    people = people_of(kingdom)
    kept, text = list(people.traits), f"The people take the trait {title(trait)}."
    if instead_of:
        kept.remove(instead_of)
        people = structs.replace(people, swapped=clerk.turn)
        text = f"The people give up {title(instead_of)} for {title(trait)}."
    else:
        people = structs.replace(people, picked=clerk.turn)
    gifted = bool(row.grants or row.free_research) and id_ not in people.granted
    granted = (*people.granted, id_) if gifted else people.granted
    now = structs.replace(people, traits=(*kept, trait), granted=granted)
    clerk.change(kingdom, now, rules.SWAP if instead_of else rules.TRAITS, text)
    if not gifted or clerk.under_way:
        return
    for track, amount in row.grants.items():
        gift = term(title(id_), amount)
        clerk.post(kingdom, clerk.tracks[track], rules.TRAIT_GIFT, "A gift", gift)
    if row.free_research:
        science.grant_level(clerk, kingdom, row.free_research, rules.TRAIT_GIFT)


def _allowed(clerk: Clerk, kingdom: Kingdom, trait: str) -> bool:
    text = (
        f"{kingdom.name} would take {title(trait)}, which the book keeps as a surprise. "
        "May it? (`bless` gives it an effect.)"
    )
    return clerk.ask(kingdom, trait, rules.TRAITS, text, Takes("choice", NO, (YES, NO))) == YES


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
        "diplomacy": lambda: forces.diplomacy(kingdom),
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
        reached = [s for way in routes(city.at, ways) if (s := atlas.get(way.places[-1]))]
        own = [square for square in reached if square.owner == kingdom.id]
        cities, harbors = sum(bool(s.city) for s in own), sum("harbor" in s.works for s in own)
        best = max(best, (cities, harbors, sum(s.capital and s.owner in players for s in reached)))
    return dict(zip(("linked-cities", "linked-harbors", "linked-capitals"), best, strict=True))


def _turns_of_peace(scope: Scope, kingdom: Kingdom, turn: int) -> int:
    """For how long it has been at peace with enough of the other players."""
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
        clerk.change(kingdom, structs.replace(people, wars=wars), rules.PEACE, " ".join(news))


def announce_pick(clerk: Clerk, kingdom: Kingdom) -> None:
    if is_picking_time(clerk, due := clerk.turn + 1):
        text = f"In turn {due}, {kingdom.name} may `pick` a trait and `swap` another."
        clerk.change(kingdom, structs.replace(people_of(kingdom), pick_due=due), rules.TRAITS, text)
