"""A turn: each side in its order runs through these phases, and then the next side begins."""

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import cities, economy, losses, production, rules, units
from ledger.rulesets.erf.actions import Action, SideTurn, Unknowable
from ledger.rulesets.erf.atlas import city_at, sides, standing
from ledger.rulesets.erf.holdings import Bend, Corpse, Ward
from ledger.rulesets.erf.pieces import Charm, Unit
from ledger.rulesets.erf.sight import Lookout
from ledger.rulesets.erf.tables import Tables


def take_turns(clerk: Clerk) -> None:
    lookout, done = Lookout(clerk, rolling=True), []
    for side in sides(clerk):
        if not standing(side):  # it fell to a side that acted earlier
            continue
        turn = SideTurn(clerk, side, lookout)
        done.append(side.id)
        for phase in (
            cities.finish_works,
            cities.repair,
            economy.collect_income,
            economy.pay_upkeep,
            economy.pay_interest,
            economy.gather_allies,
            production.make_pop,
            _lift_spells,
            _rest,
            _carry_out_orders,
            _end_turn,
        ):
            with clerk.because():
                phase(turn)
    for given in (each for each in clerk.given(Action) if each.kingdom.id not in done):
        with clerk.carrying_out(given):
            _check_standing(given.kingdom)


def _check_standing(side: Kingdom) -> None:
    if not standing(side):
        raise Impossible(rules.FALL, f"{side.name} has fallen.")


def _lift_spells(turn: SideTurn) -> None:
    clerk, own = turn.clerk, turn.side

    def ends(charm: Charm, holder: Kingdom) -> bool:
        orphaned = holder is own and not standing(clerk.game.kingdom(charm.by))
        lingers = charm.name in ("poisoned", "duped")
        return (charm.by == own.id or orphaned) and charm.until <= clerk.turn and not lingers

    for spell in (*own.all(Bend), *own.all(Ward)):
        clerk.remove(own, spell, rules.SPELLS)
    for side, unit in [(each, held) for each in sides(clerk) for held in each.all(Unit)]:
        over = [charm for charm in unit.charms if ends(charm, side)]
        names = [charm.name for charm in over]
        kept = tuple(c for c in unit.charms if c not in over or c.name == "dominated")
        guise = None if side is own else unit.guise
        after = replace(unit, charms=kept, guise=guise)
        if "illusion" in names:
            clerk.remove(side, unit, rules.SPELLS, f"The illusion {unit.label} fades.")
        elif "dominated" in names:
            losses.send_home(clerk, side, after)
        elif after != unit:
            clerk.change(side, after, rules.SPELLS)


def _rest(turn: SideTurn) -> None:
    for unit in turn.side.all(Unit):
        if unit.wounds and city_at(turn.side, unit.at):
            text = f"{unit.label} rests, and is whole again."
            turn.clerk.change(turn.side, replace(unit, wounds=0), rules.REST, text)
    for unit in turn.side.all(Unit):
        if (fresh := units.refreshed(turn.tables, unit)) != unit:
            turn.clerk.change(turn.side, fresh, rules.REFRESH)


def _carry_out_orders(turn: SideTurn) -> None:
    clerk, side = turn.clerk, turn.side
    losses.settle(clerk)
    turn.lookout.look(side)
    for given in clerk.given(Action, side):
        with clerk.carrying_out(given):
            _check_standing(side)
            try:
                given.deed.carry_out(turn)
            except Unknowable:
                clerk.tell(side, rules.SIGHT, "What comes of this depends on the other sides.")
            losses.settle(clerk)
            turn.lookout.look(side)


def _end_turn(turn: SideTurn) -> None:
    clerk, side = turn.clerk, turn.side
    for unit in side.all(Unit):
        if unit.charm("poisoned"):
            losses.kill(clerk, side, unit, rules.MAGIC["flower-power"], "dies of poison")
        elif (dupe := unit.charm("duped")) and dupe.until <= clerk.turn:
            clerk.remove(side, unit, rules.MAGIC["dittomancy"], f"The dupe {unit.label} is gone.")
    losses.settle(clerk)
    turn.lookout.all_look()


def close(clerk: Clerk) -> None:
    lasts = clerk.tables(Tables).war.corpse_turns
    for corpse in clerk.game.world.all(Corpse):
        if clerk.turn >= corpse.turn + lasts:
            clerk.remove(clerk.game.world, corpse, rules.CORPSES)
    Lookout(clerk).report()


def date(_: Scope, turn: int) -> str:
    return f"day {turn}"
