"""Sending units home, moving them between armies, and planning an army's battles."""

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.rosters import (
    check_berths,
    enlarged,
    find_army,
    part_with,
    put_army,
    units_of,
)
from ledger.rulesets.yak.holdings import Army, Recruits, army_id
from ledger.rulesets.yak.order_kinds import ArmyOrder, SecretOrder
from ledger.rulesets.yak.realm.theatre import is_sea
from ledger.rulesets.yak.realm.tracks import count_troops, troop_track
from ledger.rulesets.yak.tactics.plans import Move
from ledger.rulesets.yak.units.picks import Picks, picked
from ledger.rulesets.yak.units.stacks import headcount, roster, without


class Disband(ArmyOrder, frozen=True):
    """Send units home."""

    verb = "yak.disband"
    patterns = ("disband|dismiss <yak:units> from <yak:army>",)
    example = "disband 1 infantry from Red Host"

    units: Picks
    army: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army = find_army(clerk, kingdom, self.army)
        gone = units_of(army, self.units)
        part_with(clerk, kingdom, army, gone, rules.ARMIES, "sends home")
        count_troops(clerk, kingdom, rules.TROOPS, "Disbanding", -headcount(gone))


class Transfer(SecretOrder, frozen=True):
    """Move units to another army in the same place, or make a new army of them."""

    verb = "yak.transfer"
    patterns = (
        "transfer <yak:units> from <yak:source> to <yak:army>",
        "form <yak:army> with <yak:units> from <yak:source>",
    )
    example = "transfer all cavalry from Red Host to Outriders"

    units: Picks
    source: str
    army: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        source = find_army(clerk, kingdom, self.source)
        moved, target = units_of(source, self.units), kingdom.get(Army, army_id(self.army))
        if target is source:
            raise Impossible(rules.ARMIES, f"The units are in {source.name} already.")
        if target and target.at != source.at:
            reason = f"{target.name} is at {target.place}, and {source.name} at {source.place}."
            raise Impossible(rules.ARMIES, reason)
        new = Army(self.army, source.at, source.place, cut_off=source.cut_off, supply=source.supply)
        target = enlarged(target or new, moved)
        if is_sea(clerk, target.at):
            check_berths(target)
        text = f"{target.name} takes {roster(moved)} from {source.name}."
        put_army(clerk, kingdom, target, rules.ARMIES, text)
        left = without(source.stacks, moved)
        put_army(clerk, kingdom, replace(source, stacks=left), rules.ARMIES)


class PlanBattles(SecretOrder, frozen=True):
    """Give an army one battle order for its battles to come. A turn's lines replace its plan."""

    verb = "yak.plan"
    patterns = ("plan [for] <yak:planner> <yak:move>",)
    example = "plan Red Host: flank with 2 cavalry"

    planner: str  # an army
    move: Move

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army, move = find_army(clerk, kingdom, self.planner), self.move
        plan = (*(army.plan if army.planned == clerk.turn else ()), move)
        coming = (stack for each in kingdom.all(Recruits) for stack in each.stacks)
        kinds = tuple(replace(pick, wounded=False, wing="") for pick in move.troops)
        text = f"{army.name} will {move}."
        if kinds and not picked([*army.stacks, *coming], kinds):
            text += " It has no such units as yet."
        track = troop_track(clerk)
        if move.kind == "wait" and track and track.readers(kingdom) == EVERYONE:
            text += (
                f" All can read your count of {track.name}, so the enemy may miss these units"
                " unless you have another settlement in which they might be."
            )
        put_army(clerk, kingdom, replace(army, plan=plan, planned=clerk.turn), rules.PLAN, text)
