"""The orders that give an army its task. `marches.py` then moves all the armies together."""

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.rosters import find_army, put_army
from ledger.rulesets.yak.holdings import Army, Task
from ledger.rulesets.yak.logistics.fleets import check_passage
from ledger.rulesets.yak.order_kinds import ArmyOrder
from ledger.rulesets.yak.realm.theatre import at_war, place_name


class Errand(ArmyOrder, frozen=True):
    """An order that replaces an army's task."""

    army: str

    def task(self, scope: Scope, kingdom: Kingdom, army: Army) -> Task | None:
        """The army's new task. Raises `Impossible` if the army cannot take it on."""
        raise NotImplementedError

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army = find_army(clerk, kingdom, self.army)
        task = self.task(clerk, kingdom, army)
        text = f"{army.name} is {task.text}." if task else f"{army.name} halts at {army.place}."
        leg = army.leg if task and task.kind != "raid" else None
        put_army(clerk, kingdom, replace(army, task=task, leg=leg), rules.MARCH, text)


class March(Errand, frozen=True):
    """Set out by the quickest way. The army goes on each turn until it arrives or is stopped."""

    verb = "yak.march"
    patterns = ("march <yak:army> to <yak:place>",)
    example = "march Red Host to D2"

    place: str

    def task(self, scope: Scope, kingdom: Kingdom, army: Army) -> Task:
        name = place_name(scope, self.place)
        check_passage(scope, kingdom, army, self.place, name)
        if self.place == army.at:
            raise Impossible(rules.MARCH, f"{army.name} is at {name} already.")
        return Task("march", f"bound for {name}", self.place)


class Besiege(Errand, frozen=True):
    """March to an enemy's settlement or fort and starve its army out, in place of an assault."""

    verb = "yak.besiege"
    patterns = ("besiege <yak:place> with <yak:army>",)
    example = "besiege D2 with Red Host"

    place: str

    def task(self, scope: Scope, kingdom: Kingdom, army: Army) -> Task:
        name = place_name(scope, self.place)
        check_passage(scope, kingdom, army, self.place, name)
        return Task("besiege", f"to besiege {name}", self.place)


class Chase(Errand, frozen=True):
    """Go after the nearest known army of an enemy. Win a roll for speed, and it cannot get away."""

    verb = "yak.chase"
    patterns = ("chase|pursue <realm> with <yak:army>",)
    example = "chase Brim with Outriders"

    realm: str

    def task(self, scope: Scope, kingdom: Kingdom, army: Army) -> Task:
        enemy = _enemy(scope, kingdom, self.realm)
        return Task("chase", f"chasing {enemy.name}'s armies", realm=self.realm)


class Raid(Errand, frozen=True):
    """Stay put, and cut the supply of an enemy's armies that are in the field next to this one."""

    verb = "yak.raid"
    patterns = ("raid <realm> with <yak:army>",)
    example = "raid Brim with Outriders"

    realm: str

    def task(self, scope: Scope, kingdom: Kingdom, army: Army) -> Task:
        enemy = _enemy(scope, kingdom, self.realm)
        return Task("raid", f"raiding {enemy.name}'s supply lines", realm=self.realm)


class Engage(Errand, frozen=True):
    """Fight the enemy who is in the same place: storm the walls, or sally out of them."""

    verb = "yak.engage"
    patterns = ("engage with <yak:army>", "assault|storm with <yak:army>")
    example = "engage with Red Host"

    def task(self, scope: Scope, kingdom: Kingdom, army: Army) -> Task:
        return Task("engage", "offering battle")


class Halt(Errand, frozen=True):
    """Give up a march, a siege, a chase or a raid."""

    verb = "yak.halt"
    patterns = ("halt <yak:army>",)
    example = "halt Red Host"

    def task(self, scope: Scope, kingdom: Kingdom, army: Army) -> None:
        return None


def _enemy(scope: Scope, kingdom: Kingdom, realm: str) -> Kingdom:
    other = scope.game.kingdom(realm)
    if not at_war(scope, kingdom.id, realm):
        raise Impossible(rules.ENGAGE, f"{kingdom.name} is not at war with {other.name}.")
    return other
