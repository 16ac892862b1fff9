"""Building forts and mending breaches."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import exact
from ledger.core.base.rules import Impossible
from ledger.core.kit.works import falling_due
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.forts.walls import check_site, new_walls, walls_of
from ledger.rulesets.yak.holdings import Works
from ledger.rulesets.yak.order_kinds import ArmyOrder
from ledger.rulesets.yak.realm.seasons import today
from ledger.rulesets.yak.realm.theatre import place_name
from ledger.rulesets.yak.realm.tracks import in_money, pay, purse
from ledger.rulesets.yak.tables import Tables


class Fortify(ArmyOrder, frozen=True):
    """Build a fort on your own land. The GM names the price and the time."""

    verb = "yak.fortify"
    patterns = ("fortify <yak:place> [with <yak:fort>]",)
    example = "fortify D2 with walls"

    place: str
    fort: str = "walls"

    def check_gm_may_give(self) -> None:
        raise Impossible(rules.FORTIFY, "To give a kingdom a fort, use a `wall` ruling.")

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        numbers, walls = clerk.tables(Tables).campaign, new_walls(clerk, self.place, self.fort)
        check_site(clerk, kingdom, walls)
        if (old := walls_of(clerk, kingdom, walls.at)) and old.bonus >= walls.bonus:
            raise Impossible(rules.FORTIFY, f"{walls.place} has as good a fort already.")

        def ask(what: str, question: str, per_bonus: Fraction) -> Fraction:
            text = f"{kingdom.name} would build the {walls.name} at {walls.place}. {question}"
            takes = Takes("number", str(exact(round(walls.bonus * per_bonus, 3))))
            key = f"fort {what} {walls.at}"
            return Fraction(clerk.ask(kingdom, key, rules.FORTIFY, text, takes, exact(walls.bonus)))

        seasons = ask("seasons", "How many seasons will it take?", numbers.fort_seasons_per_bonus)
        if purse(clerk):
            cost = ask("cost", "What does it cost, in d?", numbers.fort_cost_per_bonus)
            pay(clerk, kingdom, rules.FORTIFY, "Fortifying", in_money(clerk, "1 fort", 1, cost))
        works = Works(walls, today(clerk) + seasons * numbers.season)
        text = f"Work begins on the {walls.name} at {walls.place}."
        clerk.add(kingdom, works, rules.FORTIFY, text)


class Repair(ArmyOrder, frozen=True):
    """Mend a breach, in a season."""

    verb = "yak.repair"
    patterns = ("repair <yak:place>",)
    example = "repair D2"

    place: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        walls = walls_of(clerk, kingdom, self.place)
        if not (walls and walls.breached):
            place = place_name(clerk, self.place)
            raise Impossible(rules.REPAIR, f"{kingdom.name} has no breached fort at {place}.")
        check_site(clerk, kingdom, walls)
        due = today(clerk) + clerk.tables(Tables).campaign.season
        works = Works(replace(walls, breached=False), due)
        clerk.add(kingdom, works, rules.REPAIR, f"Work begins on the breach at {walls.place}.")


def finish_works(clerk: Clerk, kingdom: Kingdom, day: Fraction) -> None:
    for works in falling_due(clerk, kingdom, Works, lambda each: each.due <= day):
        clerk.remove(kingdom, works, rules.FORTIFY)
        clerk.put(kingdom, works.walls, rules.FORTIFY, f"Finished: {works.walls}.")
