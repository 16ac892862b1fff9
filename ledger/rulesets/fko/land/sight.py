"""What a kingdom sees, and what its people find."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.audience import GM_ONLY
from ledger.core.base.names import counted, listed
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.paying import pay
from ledger.core.kit.phases import players
from ledger.core.kit.wars import war_between
from ledger.core.maps.grid import in_order
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import forces, tracks
from ledger.rulesets.fko.holdings.land import Explored, Settler, Square, Works, domain_of
from ledger.rulesets.fko.holdings.realm import study_of
from ledger.rulesets.fko.land.atlas import Atlas, by_rows, map_of, place, remembered
from ledger.rulesets.fko.order_kinds import Governing, RealmDecree
from ledger.rulesets.fko.tables import Tables

Trails = Mapping[str, Sequence[str]]  # the squares entered in a turn, by kingdom
_FOOTHOLDS = 2


def with_neighbours(scope: Scope, squares: Iterable[str]) -> set[str]:
    return map_of(scope).grid.with_neighbours(squares, corners=True)


def presence(kingdom: Kingdom) -> list[str]:
    settlers = (settler.at for settler in kingdom.all(Settler))
    return [*domain_of(kingdom).squares, *settlers, *forces.positions(kingdom)]


def in_sight(scope: Scope, kingdom: Kingdom) -> set[str]:
    return with_neighbours(scope, presence(kingdom))


def unfound_goods(scope: Scope, kingdom: Kingdom) -> list[str]:
    """The goods that a kingdom lacks the research to find."""
    tables = scope.tables(Tables)
    hidden = scope.derived(unfound_goods, lambda: [g for g in tables.goods.items() if g[1].needs])
    return [
        id_
        for id_, good in hidden
        if any(study_of(kingdom, key).level < level for key, level in good.needs.items())
    ]


def without(square: Square, goods: list[str]) -> Square:
    if not goods:
        return square
    found = tuple(good for good in square.goods if good not in goods)
    outputs = {good: output for good, output in square.outputs.items() if good in found}
    return replace(square, goods=found, outputs=outputs)


def reveal(
    clerk: Clerk,
    atlas: Atlas,
    kingdom: Kingdom,
    squares: Collection[str],
    rule: Rule = rules.EXPLORING,
) -> None:
    """Bring a kingdom's map up to date at some squares. Without fog it needs none."""
    if not (clerk.game.world.fog and squares) or kingdom.npc:
        return
    unfound, before = unfound_goods(clerk, kingdom), remembered(kingdom)
    seen = ((at, without(square, unfound)) for at in squares if (square := atlas.get(at)))
    news = {at: square for at, square in seen if before.get(at) != square}
    for row, names in groupby(by_rows(news), key=lambda at: place(at).row):
        old = kingdom.get(Explored, f"explored-{row}") or Explored(row, {})
        now = old.squares | {at: news[at] for at in names}
        clerk.put(kingdom, Explored(row, {at: now[at] for at in in_order(now)}), rule)


def show(clerk: Clerk, kingdom: Kingdom, squares: Sequence[str], rule: Rule) -> None:
    if not clerk.game.world.fog:
        raise Impossible(rule, "This game has no fog, so the whole map is known.")
    reveal(clerk, Atlas.of(clerk), kingdom, squares, rule)
    clerk.tell(kingdom, rule, f"{kingdom.name}'s map now shows {listed(squares)}.")


class Explore(Governing, frozen=True):
    """Reveal squares with an Expansionistic gift. Each must touch two that are known by then."""

    verb = "fko.explore"
    patterns = ("explore <squares>",)
    example = "explore J4, J5"

    squares: tuple[str, ...]

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        known = Atlas.known_to(clerk, kingdom)
        for number, at in enumerate(self.squares):
            if known.get(at):
                raise Impossible(rules.SURVEY, f"{at} is known already.")
            earlier = self.squares[:number]
            touching = (near in earlier or known.get(near) for near in known.around(at))
            if sum(map(bool, touching)) < _FOOTHOLDS:
                raise Impossible(rules.SURVEY, f"{at} does not touch two explored squares.")
        if len(self.squares) > (left := int(kingdom[tracks.SURVEYS.id])):
            gift = counted(left, "more square") if left else "no more squares"
            raise Impossible(rules.SURVEY, f"{kingdom.name}'s traits let it explore {gift}.")
        price = term(counted(len(self.squares), "square"), len(self.squares))
        pay(clerk, kingdom, tracks.SURVEYS, rules.SURVEY, "Exploring", price)
        show(clerk, kingdom, self.squares, rules.SURVEY)


def keep_watch(clerk: Clerk, marched: Trails, walked: Trails) -> None:
    """Have each watch post send word of the armies and settlers that have entered its square."""
    comers = defaultdict(list)
    for who, trails in (("troops", marched), ("settlers", walked)):
        for id_, trail in trails.items():
            for at in dict.fromkeys(trail):
                comers[at].append((who, clerk.game.kingdom(id_)))
    for kingdom in players(clerk):
        for at in (works.at for works in kingdom.all(Works) if "watch-post" in works.built):
            for who, comer in (each for each in comers[at] if each[1] is not kingdom):
                attacks = who == "troops" and war_between(clerk.game, comer.id, kingdom.id)
                if not (attacks and _catches_messenger(clerk, comer, at)):
                    text = f"Word from the watch post at {at}: {who} of {comer.name} came by."
                    clerk.tell(kingdom, rules.WATCH, text)


def _catches_messenger(clerk: Clerk, attacker: Kingdom, at: str) -> bool:
    chance = clerk.tables(Tables).roads.messenger_caught
    with clerk.because(within=GM_ONLY):
        text = f"{attacker.name} catches the messenger from {at} on {chance} or less"
        roll = clerk.roll("1d100", f"{attacker.id}/messenger/{at.lower()}", rules.WATCH, text)
    if roll.total <= chance:
        with clerk.because(roll.cite, within=attacker.keepers):
            clerk.tell(attacker, rules.WATCH, f"A messenger from the watch post at {at} is caught.")
    return roll.total <= chance


def look_around(clerk: Clerk) -> None:
    atlas = Atlas.of(clerk)
    for kingdom in clerk.realms:
        reveal(clerk, atlas, kingdom, in_sight(clerk, kingdom))


class Reveal(RealmDecree, frozen=True):
    """Put squares on a kingdom's map."""

    verb = "fko.reveal"
    patterns = ("reveal <squares> to <realm>",)
    example = "reveal H1, H2 to Avalon"

    squares: tuple[str, ...]
    realm: str

    def carry_out(self, clerk: Clerk) -> None:
        show(clerk, clerk.game.kingdom(self.realm), self.squares, rules.EXPLORING)
