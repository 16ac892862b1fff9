"""Taking a city. The book's chapter on sieges was never written, so all of this is a house rule."""

from msgspec.structs import replace

from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import YES, YES_OR_NO
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.land import City, Works
from ledger.rulesets.fko.holdings.war import Army, Siege
from ledger.rulesets.fko.kings import builds
from ledger.rulesets.fko.land import borders, works
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.military import armies
from ledger.rulesets.fko.order_kinds import WarOrder
from ledger.rulesets.fko.tables import Tables


def press(clerk: Clerk, kingdom: Kingdom) -> None:
    pressed = []
    for enemy in armies.enemies(clerk, kingdom):
        for at in [city.at for city in enemy.all(City)]:
            host = [army for army in armies.at(kingdom, at) if not army.routed]
            city = enemy.get(City, City("", at).id)  # it may have become the capital just now
            if city and host and not armies.at(enemy, at):
                with clerk.because():
                    if _besiege(clerk, kingdom, enemy, city, host):
                        pressed.append(at)
    for siege in (siege for siege in kingdom.all(Siege) if siege.at not in pressed):
        clerk.remove(kingdom, siege, rules.SIEGE, f"The siege of {siege.city} is lifted.")


def _turns_needed(tables: Tables, owner: Kingdom, city: City, host: list[Army]) -> int:
    table, there = tables.campaigning, owner.get(Works, Works(city.at).id)
    turns = table.siege_turns
    if city.capital:
        turns += table.capital_turns
    if there and "fortress" in there.built:
        turns += table.fortress_turns
    if any(army.engines for army in host):
        turns -= table.engine_turns
    return max(turns, 1)


def _besiege(clerk: Clerk, kingdom: Kingdom, owner: Kingdom, city: City, host: list[Army]) -> bool:
    """Press a siege for one turn, and return whether it goes on."""
    tables = clerk.tables(Tables)
    if sum(army.people for army in host) < (fewest := tables.campaigning.besiegers):
        clerk.tell(kingdom, rules.SIEGE, f"It takes {fewest} soldiers to besiege {city.name}.")
        return False
    old = kingdom.get(Siege, Siege("", city.at, 0).id)
    siege = Siege(city.name, city.at, old.turns + 1 if old else 1)
    if (left := _turns_needed(tables, owner, city, host) - siege.turns) > 0:
        text = f"{kingdom.name} besieges {city.name}, which can last {counted(left, 'more turn')}."
        clerk.put(kingdom, siege, rules.SIEGE, text)
        clerk.tell(owner, rules.SIEGE, text)
        return True
    if old:
        clerk.remove(kingdom, old, rules.SIEGE, f"The siege of {city.name} is over.")
    for each in (kingdom, owner):
        clerk.tell(each, rules.SIEGE, f"{city.name} falls to {kingdom.name}.")
    borders.conquer(clerk, kingdom, city.at, rules.SIEGE)
    weigh_triumph(clerk, kingdom, city.at, f"the taking of {city.name}")
    return False


def weigh_triumph(clerk: Clerk, kingdom: Kingdom, key: str, deed: str) -> None:
    text = f"Does {kingdom.name} earn a Triumph for {deed}?"
    if (
        not kingdom.npc
        and clerk.ask(kingdom, f"triumph {key}", rules.TRIUMPH, text, YES_OR_NO) == YES
    ):
        builds.award_triumph(clerk, kingdom, rules.TRIUMPH, f"For {deed}")


class Batter(WarOrder, frozen=True):
    """Have siege engines wreck one work in the enemy's square where they stand, as their move."""

    verb = "fko.war.batter"
    patterns = ("batter [the] <work> with <army>",)
    example = "batter fortress with Vanguard"

    work: str
    army: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        army, atlas = armies.unspent(kingdom, self.army, clerk.turn), Atlas.of(clerk)
        work, holder = self.work.replace("-", " "), atlas.owner(army.at)
        if not army.engines or army.ships:
            raise Impossible(rules.BATTER, f"{army.name} has no siege engines on land.")
        if holder not in [enemy.id for enemy in armies.enemies(clerk, kingdom)]:
            raise Impossible(rules.BATTER, f"{army.name} is not on an enemy's land.")
        if army.at in armies.hostile_squares(clerk, kingdom):
            raise Impossible(rules.BATTER, f"An enemy army defends {army.at}.")
        if self.work not in atlas.works(army.at):
            raise Impossible(rules.BATTER, f"There is no {work} at {army.at}.")
        if self.work == "bridge":
            raise Impossible(rules.BATTER, f"{army.name} is standing on the bridge.")
        text = f"{army.name} batters down the {work} at {army.at}."
        spent = replace(army, marched=clerk.turn, trail=(army.at,))
        clerk.change(kingdom, spent, rules.BATTER, text)
        with clerk.because(openly=True):
            works.wreck(clerk, army.at, [self.work], rules.BATTER)


class Raze(WarOrder, frozen=True):
    """Destroy a city that you hold and have an army in. Its land goes back to the wild."""

    verb = "fko.war.raze"
    patterns = ("raze <where>",)
    example = "raze D4"

    where: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        city = kingdom.get(City, City("", self.where).id)
        if city is None or not armies.at(kingdom, self.where):
            reason = f"{kingdom.name} needs both a city and an army at {self.where}."
            raise Impossible(rules.RAZE, reason)
        if city.capital:
            raise Impossible(rules.RAZE, f"{city.name} is the capital.")
        clerk.tell(kingdom, rules.RAZE, f"{city.name} is razed.")
        borders.raze(clerk, kingdom, city.at, rules.RAZE)
