"""Missions and their six outcomes. Each side learns only what it would know."""

from collections import Counter
from math import floor
from typing import NamedTuple

from ledger.core.base.amounts import Term, exact, parse_amount, term, thousandths, total, working
from ledger.core.base.audience import GM_ONLY
from ledger.core.base.names import listed, title
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import pay, require
from ledger.core.kit.sums import nonzero
from ledger.core.rulebook.actions import Action, carry_out_orders
from ledger.core.rulebook.clerk import Clerk, Roll
from ledger.core.rulebook.questions import WHAT_HAPPENS, Subject, Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.espionage import protection
from ledger.rulesets.fko.holdings.land import City, capital_of, domain_of
from ledger.rulesets.fko.holdings.realm import Captive, Conspirer, People, Seed, Study
from ledger.rulesets.fko.holdings.war import Army, King
from ledger.rulesets.fko.kings import rulers
from ledger.rulesets.fko.land import borders, sight, works
from ledger.rulesets.fko.land.atlas import Atlas, nearest_city
from ledger.rulesets.fko.random_events import riots
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.tables.realm import Spying

SEED = "seed"

_STAKE = "[with|for <stake> [wealth]]"


class Outcome(NamedTuple):
    succeeds: bool
    noticed: bool = False
    caught: bool = False

    def __str__(self) -> str:
        fate = "is caught" if self.caught else "is noticed" if self.noticed else "goes unnoticed"
        return f"{'succeeds' if self.succeeds else 'fails'} and {fate}"


def outcome(table: Spying, margin: int) -> Outcome:
    """The outcome that a margin gives. The spy must beat the defender: a tie fails."""
    if margin > 0:
        return Outcome(True, margin < table.unnoticed_win, margin < table.noticed_win)
    return Outcome(False, -margin > table.unnoticed_loss, -margin > table.noticed_loss)


class Intrigue(NamedTuple):
    """A turn's espionage."""

    clerk: Clerk
    sent: Counter[tuple[str, str, str]]  # missions so far, by sender, target and errand


def send_spies(clerk: Clerk) -> None:
    carry_out_orders(clerk, Mission, Intrigue(clerk, Counter()))


class Mission(Action[Intrigue], frozen=True, kw_only=True):
    """An order for a spy. Every kind is paid for, rolled and reported in the same way."""

    realm: str
    stake: int | None = None  # the whole outlay

    @property
    def betrays_a_secret(self) -> bool:
        return True

    @property
    def errand(self) -> str:
        """The kind of mission, as the table of difficulties has it."""
        return self.verb.removeprefix("fko.")

    @property
    def aim(self) -> str:
        """The words that follow "to" wherever the mission is told of."""
        raise NotImplementedError

    @property
    def subject(self) -> Subject:
        """The values that the GM's ruling on its difficulty rests on."""
        return Subject(())

    def succeed(self, clerk: Clerk, kingdom: Kingdom, target: Kingdom) -> bool:
        """Do what the spy came for. Return whether there was anything to do it to."""
        raise NotImplementedError

    def carry_out(self, intrigue: Intrigue, kingdom: Kingdom) -> None:
        clerk, key = intrigue.clerk, (kingdom.id, self.realm, self.errand)
        intrigue.sent[key] += 1
        table, target = clerk.tables(Tables).spying, clerk.game.kingdom(self.realm)
        stake = self.stake or table.cost
        if target is kingdom or target.retired:
            raise Impossible(rules.SPYING, "A spy is sent to another kingdom that is in play.")
        if stake < table.cost:
            raise Impossible(rules.SPYING, f"A mission costs at least {table.cost} Wealth.")
        require(kingdom, tracks.WEALTH, stake, rules.SPYING)
        rule = rules.SPYING if clerk.game.world.fog else rules.UNEXPLAINED
        pay(clerk, kingdom, tracks.WEALTH, rule, "A private matter", term("paid", stake))

        difficulty = self._difficulty(clerk, kingdom, target)
        address = f"{kingdom.id}/spy/{target.id}/{self.errand}/{intrigue.sent[key]}"
        bonus = [term("extra Wealth", stake - table.cost), term("difficulty", -difficulty)]
        bonus += Modifiers.of(clerk, kingdom).changes("spying")
        text = f"A spy goes to {target.name}, to {self.aim}"
        attack = _throw(clerk, kingdom, address, text, bonus)
        with clerk.because(within=GM_ONLY):
            text = f"{target.name}'s guard against a spy of {kingdom.name}"
            guard = protection.guard(clerk, target)
            defence = _throw(clerk, target, f"{address}/guard", text, guard)
            result = outcome(table, margin := attack.total - defence.total)
            text = f"By a margin of {margin}, {kingdom.name}'s spy in {target.name} {result}."
            judged = clerk.tell(kingdom, rules.SPYING, text)
        with clerk.because(judged):
            _report(clerk, kingdom, target, self.aim, result)
            if result.succeeds and not self.succeed(clerk, kingdom, target):
                clerk.tell(kingdom, rules.SPOILS, "But the spy finds nothing there to work on.")

    def _difficulty(self, clerk: Clerk, kingdom: Kingdom, target: Kingdom) -> int:
        table = clerk.tables(Tables).spying
        if self.errand in table.difficulty:
            return table.difficulty[self.errand]
        text = f"{kingdom.name} sends a spy to {target.name}, to {self.aim}. What is the penalty?"
        key, takes = f"spy {target.id} {self.errand}", Takes("number", str(table.usual_difficulty))
        return floor(parse_amount(clerk.ask(kingdom, key, rules.SPYING, text, takes, self.subject)))


class Spy(Mission, frozen=True):
    """Have a spy read a kingdom's sheet, or do anything else that the GM then judges."""

    verb = "fko.spy"
    patterns = (f"spy on <realm> {_STAKE} [to <text>]",)
    example = "spy on Brim with 25"

    text: str = ""

    @property
    def errand(self) -> str:
        return "other" if self.text else "report"

    @property
    def aim(self) -> str:
        return self.text.rstrip(".") or "read the state papers"

    @property
    def subject(self) -> Subject:
        return Subject((self.text.rstrip("."),))

    def succeed(self, clerk: Clerk, kingdom: Kingdom, target: Kingdom) -> bool:
        if not (aim := self.text):
            _read_papers(clerk, kingdom, target)
            return True
        text = f'{kingdom.name}\'s spy in {target.name} succeeds: "{aim}". What comes of it?'
        clerk.ask(kingdom, f"spy {target.id} success", rules.SPOILS, text, WHAT_HAPPENS, aim)
        return True


class Steal(Mission, frozen=True):
    """Have a spy steal part of a store, or a Seed."""

    verb = "fko.steal"
    patterns = (f"steal [a|the] <loot> from <realm> {_STAKE}",)
    example = "steal wealth from Brim"

    loot: str

    @property
    def errand(self) -> str:
        return "steal-seed" if self.loot == SEED else "steal"

    @property
    def aim(self) -> str:
        return "steal a Seed" if self.loot == SEED else f"steal {title(self.loot)}"

    @property
    def subject(self) -> Subject:
        return Subject((self.loot,))

    def succeed(self, clerk: Clerk, kingdom: Kingdom, target: Kingdom) -> bool:
        rule = rules.UNEXPLAINED
        if self.loot == SEED:
            if held := target.all(Seed):
                borders.pass_seed(clerk, held[0], target, kingdom, rule)
            return bool(held)
        track, percent = clerk.tracks[self.loot], clerk.tables(Tables).spying.stolen_percent
        amount = thousandths(target[self.loot] * min(percent, 100) / 100)
        clerk.post(target, track, rule, "The count is short", Term("missing", -amount))
        clerk.post(kingdom, track, rule, "A private matter", Term("gained", amount))
        return amount > 0


class Sabotage(Mission, frozen=True):
    """Have a spy wreck some infrastructure."""

    verb = "fko.sabotage"
    patterns = (f"sabotage [the] <work> of <realm> at <square> {_STAKE}",)
    example = "sabotage fortress of Brim at D2"

    work: str
    square: str

    @property
    def aim(self) -> str:
        return f"wreck the {self.work.replace('-', ' ')} at {self.square}"

    @property
    def subject(self) -> Subject:
        return Subject((self.work, self.square))

    def succeed(self, clerk: Clerk, kingdom: Kingdom, target: Kingdom) -> bool:
        theirs = self.square in domain_of(target).squares
        if not (theirs and works.wreck(clerk, self.square, [self.work], rules.UNEXPLAINED)):
            return False
        sight.reveal(clerk, Atlas.of(clerk), kingdom, [self.square], rules.SPOILS)
        return True


class Incite(Mission, frozen=True):
    """Have a spy start a riot, in the capital or in the city nearest to a square."""

    verb = "fko.incite"
    patterns = (f"incite [a] riot in <realm> [at <square>] {_STAKE}",)
    example = "incite riot in Brim with 40"

    square: str | None = None

    @property
    def aim(self) -> str:
        return "start a riot"

    def succeed(self, clerk: Clerk, kingdom: Kingdom, target: Kingdom) -> bool:
        city = nearest_city(target, self.square) if self.square else capital_of(target)
        return bool(city and riots.start_riot(clerk, target, city.at))


class Assassinate(Mission, frozen=True):
    """Have a spy kill a king."""

    verb = "fko.assassinate"
    patterns = (f"assassinate [the] king|queen|ruler of <realm> {_STAKE}",)
    example = "assassinate king of Brim with 70"

    @property
    def aim(self) -> str:
        return "kill the king"

    def succeed(self, clerk: Clerk, kingdom: Kingdom, target: Kingdom) -> bool:
        if rulers.ruler(target) is None:
            return False
        # All who see the sheet learn of the death, so nothing written here may name the killer.
        with clerk.because(within=target.sheet, openly=True):
            rulers.fall(clerk, target, rules.UNEXPLAINED)
        return True


def _throw(clerk: Clerk, kingdom: Kingdom, address: str, text: str, bonus: list[Term]) -> Roll:
    terms, plus = list(nonzero(bonus)), floor(total(bonus))
    text += f" ({working(terms)})" if terms else ""
    return clerk.roll(f"1d100{plus:+}" if plus else "1d100", address, rules.SPYING, text, kingdom)


def _report(clerk: Clerk, kingdom: Kingdom, target: Kingdom, aim: str, result: Outcome) -> None:
    """Tell each side what it would know.

    A spy who gets away cannot tell whether he was seen, and is not known for whose he is.
    """
    verdict = "succeeds" if result.succeeds else "fails"
    fate = "is caught" if result.caught else "gets away"
    clerk.tell(kingdom, rules.SPYING, f"The spy in {target.name} {verdict}, and {fate}.")
    deed = f"{'managed' if result.succeeds else 'tried and failed'} to {aim}"
    if result.caught:
        held = target.get(Captive, Captive(kingdom.name).id)
        text = f"{target.name} catches a spy of {kingdom.name}, who {deed}."
        if held:
            clerk.change(target, Captive(held.of, held.count + 1), rules.CAPTIVE, text)
        else:
            clerk.add(target, Captive(kingdom.name), rules.CAPTIVE, text, to=target.keepers)
    elif result.noticed:
        text = f"Somebody's spy {deed}, and got away."
        clerk.inform(target, target.keepers, rules.SPYING, text)


def _read_papers(clerk: Clerk, kingdom: Kingdom, target: Kingdom) -> None:
    shown = (track for track in clerk.tracks.values() if target[track.id])
    numbers = listed(f"{track.name} {exact(target[track.id])}" for track in shown)
    kinds = (People, Conspirer, Seed, City, Study, King, Army)
    lines = [numbers, *(str(each) for kind in kinds for each in target.all(kind))]
    for line in filter(None, lines):
        clerk.tell(kingdom, rules.SPOILS, f"From {target.name}'s papers: {line.rstrip('.')}.")
    if clerk.game.world.fog and (squares := domain_of(target).squares):
        sight.show(clerk, kingdom, squares, rules.SPOILS)
