"""Random events: festivals, riots, hunts, plagues, and those that the book leaves to the GM."""

from fractions import Fraction

from ledger.core.base.amounts import Term, term
from ledger.core.base.audience import GM_ONLY, Audience
from ledger.core.base.names import counted, title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.phases import players, separately
from ledger.core.maps.grid import in_order
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import WHAT_HAPPENS, Takes
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import forces, tracks
from ledger.rulesets.fko.culture import manna
from ledger.rulesets.fko.holdings.land import City, domain_of
from ledger.rulesets.fko.holdings.realm import Lair, Omen, Study, policy_of
from ledger.rulesets.fko.kings import rulers
from ledger.rulesets.fko.land import works
from ledger.rulesets.fko.land.atlas import Atlas, nearest_city
from ledger.rulesets.fko.order_kinds import RealmDecree
from ledger.rulesets.fko.random_events import boons, event_table, riots
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.tables.realm import Mishap, read_swing


def befall_all(clerk: Clerk) -> None:
    """Roll each kingdom's events, and then its chance of a blessing."""
    atlas = Atlas.of(clerk)
    for kingdom in separately(clerk, players(clerk)):
        _befall(clerk, atlas, kingdom)
        manna.await_blessing(clerk, kingdom)


def used_squares(clerk: Clerk, kingdom: Kingdom) -> tuple[str, ...]:
    domain = domain_of(kingdom)
    annexed = (at for at in domain.squares if domain.annexed.get(at) == clerk.turn - 1)
    picked = (omen.at for omen in kingdom.all(Omen))
    cities = (city.at for city in kingdom.all(City))
    return in_order((*cities, *forces.trails(clerk, kingdom), *annexed, *picked))


def _befall(clerk: Clerk, atlas: Atlas, kingdom: Kingdom) -> None:
    for at in used_squares(clerk, kingdom):
        omen = kingdom.get(Omen, Omen(at).id)
        with clerk.because(*([kingdom.origin(omen)] if omen else [])):
            if omen:
                clerk.remove(kingdom, omen, rules.EVENT_CHANCE, f"The time has come for {at}.")
            if square := atlas.get(at):
                Happening(clerk, kingdom, at, square.terrain).unfold(omen.event if omen else "")


class Happening:
    """What chance brings to one square that a kingdom uses."""

    def __init__(self, clerk: Clerk, kingdom: Kingdom, at: str, terrain: str) -> None:
        self.clerk, self.kingdom, self.at, self.terrain = clerk, kingdom, at, terrain
        self.tables = clerk.tables(Tables)
        self.figures = self.tables.fortune
        city = kingdom.get(City, City("", at).id)
        self.place = city.name if city else at

    def unfold(self, ordained: str) -> None:
        match ordained or self._drawn():
            case "":
                pass
            case event_table.NOTHING:
                self._tell(rules.EVENT, f"Nothing of note comes of it at {self.place}.")
            case "festivals":
                self._festival()
            case "riots":
                self._riot()
            case "hunts":
                self._hunt()
            case "plagues":
                self._plague()
            case row if row in self.tables.events:
                self._mishap(row, self.tables.events[row])
            case row:
                self._ask(row)

    def _roll(self, dice: str, what: str, rule: Rule, text: str) -> int:
        address = f"{self.kingdom.id}/event/{self.at.lower()}/{what}"
        return self.clerk.roll(dice, address, rule, text, self.kingdom).total

    def _tell(self, rule: Rule, text: str) -> None:
        self.clerk.tell(self.kingdom, rule, text)

    def _drawn(self) -> str:
        most = event_table.in_twenty(self.tables, len(domain_of(self.kingdom).squares))
        text = f"The chance of an event at {self.place}, {most} in 20"
        if self._roll("1d20", "chance", rules.EVENT_CHANCE, text) > most:
            return ""
        rating = self.kingdom[tracks.HAPPINESS.id]
        text = f"Which event, on {self.terrain} with Happiness {rating}"
        roll = self._roll("1d100", "table", rules.EVENT, text)
        return event_table.event(self.tables, self.terrain, roll, rating)

    def _festival(self) -> None:
        clerk, kingdom, rule = self.clerk, self.kingdom, rules.FESTIVAL
        self._tell(rule, f"The people hold a festival at {self.place}.")
        if not clerk.posted(kingdom, tracks.HAPPINESS, rules.HAPPINESS):
            paid = -clerk.posted(kingdom, tracks.CULTURE, rules.HAPPINESS)
            back = Term("Happiness upkeep", paid - clerk.posted(kingdom, tracks.CULTURE, rule))
            clerk.post(kingdom, tracks.CULTURE, rule, "The festival costs nothing", back)
        if not (gift := min(policy_of(kingdom).donation, int(kingdom[tracks.WEALTH.id]))):
            return
        roll = self._roll(f"1d20+{gift}", "festival", rule, "The return on the gift")
        returns = self.figures.festival_returns
        reached = [times for least, times in returns.items() if roll >= int(least)]
        terms = term("the gift", -gift), term("its return", gift * max(reached, default=0))
        clerk.post(kingdom, tracks.WEALTH, rule, "A festival", *terms)
        if roll >= self.figures.festival_prize:
            tracks.gain(clerk, kingdom, tracks.RESOURCE_POINTS, rule, "A great festival", 1)
            text = (
                f"A stranger at {self.place} seeks service with {kingdom.name}. What is the rumor?"
            )
            takes = Takes("text", "The stranger has heard nothing new.")
            clerk.ask(kingdom, f"rumor {self.at}", rule, text, takes)

    def _riot(self) -> None:
        ashore = not self.tables.terrain[self.terrain].water
        city = nearest_city(self.kingdom, self.at)
        at = self.at if ashore and self.at in domain_of(self.kingdom).squares else city and city.at
        if not (at and riots.start_riot(self.clerk, self.kingdom, at)):
            self._tell(rules.RIOT, f"There is unrest at {self.place}, but no new riot.")

    def _hunt(self) -> None:
        clerk, kingdom, figures, rule = self.clerk, self.kingdom, self.figures, rules.HUNT
        bonus = rulers.hunting_bonus(kingdom)
        if bonus is None or not policy_of(kingdom).hunts:
            why = "cannot come" if bonus is None else "declines"
            self._tell(rule, f"Hunters at {self.place} send for the ruler, who {why}.")
            return
        roll = self._roll(f"1d20{bonus:+}", "hunt", rule, f"The ruler hunts at {self.place}")
        if roll < figures.hunt_trophy:
            turns = self._roll(figures.hunt_wound_turns, "wound", rule, "Turns to heal")
            self._tell(rule, f"The beast lays the ruler up for {counted(turns, 'turn')}.")
            rulers.confine(clerk, kingdom, turns, rule)
            return
        tracks.gain(clerk, kingdom, tracks.TROPHIES, rule, "The ruler fells the beast", 1)
        if roll >= figures.hunt_lair:
            clerk.put(kingdom, Lair(self.at), rule, f"The hunters find its lair at {self.at}.")
        elif roll >= figures.hunt_morale:
            turns = self._roll(figures.hunt_boost_turns, "boost", rule, "Turns of high spirits")
            effects = {"battle-morale": f"+{figures.hunt_boost}"}
            boons.bless(clerk, kingdom, "A great hunt", effects, turns, rule)

    def _plague(self) -> None:
        kingdom, figures = self.kingdom, self.figures
        squares, levels = len(domain_of(kingdom).squares), sum(s.level for s in kingdom.all(Study))
        dead = squares * figures.plague_per_square
        saved = min(levels * figures.plague_per_research, dead)
        self._tell(rules.PLAGUE, f"Plague breaks out at {self.place}.")
        terms = term(counted(squares, "square"), -dead), term("research", saved)
        self.clerk.post(kingdom, tracks.POPULATION, rules.PLAGUE, "Plague", *terms)

    def _mishap(self, row: str, mishap: Mishap) -> None:
        clerk, kingdom, rule = self.clerk, self.kingdom, rules.OPEN_EVENT
        name = f"{title(row)} at {self.place}"
        self._tell(rule, f"{name}. {mishap.text}".strip())
        for id_, swing in sorted(mishap.changes.items()):
            track, (sign, dice, share) = clerk.tracks[id_], read_swing(swing)
            amount = Fraction(sign * self._number(dice, id_, f"{name}: {track.name}"))
            amount *= kingdom[id_] / 100 if share else 1
            clerk.post(
                kingdom, track, rule, name, term(swing, int(amount) if track.whole else amount)
            )
        if mishap.effects:
            turns = self._number(mishap.turns, "turns", f"{name}: how many turns")
            boons.bless(clerk, kingdom, name, mishap.effects, turns, rule)
        if self.at in domain_of(kingdom).squares:
            works.wreck(clerk, self.at, mishap.ruins, rule)

    def _number(self, dice: str, what: str, text: str) -> int:
        return int(dice) if dice.isdecimal() else self._roll(dice, what, rules.OPEN_EVENT, text)

    def _ask(self, row: str) -> None:
        text = (
            f"The event table gives {title(row)} for {self.kingdom.name} at {self.place}, "
            "which the book does not describe. What happens?"
        )
        self.clerk.ask(self.kingdom, f"{row} {self.at}", rules.OPEN_EVENT, text, WHAT_HAPPENS)


class Foretell(RealmDecree, frozen=True):
    """Have a square roll for an event when events next come, or name its event."""

    verb = "fko.foretell"
    patterns = ("foretell [<event>] for|in <realm> at <square>",)
    example = "foretell festivals for Avalon at D2"

    realm: str
    square: str
    event: str | None = None

    def readers(self, _: Scope) -> Audience:
        return GM_ONLY

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        omen, rule = Omen(self.square, self.event or ""), rules.EVENT_CHANCE
        if kingdom.npc:
            raise Impossible(rule, f"Nobody plays {kingdom.name}, so it has no events.")
        if omen.id in kingdom.holdings:
            clerk.change(kingdom, omen, rule, f"{omen}.")
        else:
            clerk.add(kingdom, omen, rule, f"{omen}.", to=GM_ONLY)
