"""Protection, missions and their six outcomes. Each side learns only what it would know."""

from math import floor
from typing import NamedTuple

from ledger.core.base.amounts import (
    ZERO,
    Term,
    exact,
    parse_amount,
    term,
    thousandths,
    total,
    working,
)
from ledger.core.base.audience import GM_ONLY
from ledger.core.base.names import counted, listed, title
from ledger.core.base.rules import Impossible
from ledger.core.kit.means import require
from ledger.core.rulebook.clerk import Clerk, Roll
from ledger.core.rulebook.questions import WHAT_HAPPENS, Subject, Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import forces
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import fortune, land, orders, rules, sight, tracks, works
from ledger.rulesets.fko.realm.atlas import Atlas, nearest_city
from ledger.rulesets.fko.realm.holdings import (
    Captive,
    City,
    Conspirer,
    People,
    Seed,
    Study,
    capital_of,
    domain_of,
    policy_of,
)
from ledger.rulesets.fko.realm.tables import Spying
from ledger.rulesets.fko.realm.words import SEED
from ledger.rulesets.fko.tables import Tables


class Outcome(NamedTuple):
    succeeds: bool
    noticed: bool = False
    caught: bool = False

    def __str__(self) -> str:
        fate = "is caught" if self.caught else "is noticed" if self.noticed else "goes unnoticed"
        return f"{'succeeds' if self.succeeds else 'fails'} and {fate}"


def outcome(table: Spying, margin: int) -> Outcome:
    """The spy must beat the defender: a tie fails."""
    if margin > 0:
        return Outcome(True, margin < table.unnoticed_win, margin < table.noticed_win)
    return Outcome(False, -margin > table.unnoticed_loss, -margin > table.noticed_loss)


def pay_protection(clerk: Clerk, kingdom: Kingdom) -> None:
    due = policy_of(kingdom).protection
    lacking = max(due - kingdom[tracks.WEALTH.id], ZERO)
    terms = Term("as decided", -due), Term("lacking", lacking)
    clerk.post(kingdom, tracks.WEALTH, rules.PROTECTION, "Protection", *terms)


def errand(deed: orders.Mission) -> str:
    """Its kind, as the table of difficulties has it."""
    match deed:
        case orders.Spy(text=text):
            return "other" if text else "report"
        case orders.Steal(loot=loot) if loot == SEED:
            return "steal-seed"
    return deed.verb.removeprefix("fko.")


def _aim(deed: orders.Mission) -> str:
    match deed:
        case orders.Spy(text=text):
            return text.rstrip(".") or "read the state papers"
        case orders.Steal(loot=loot):
            return "steal a Seed" if loot == SEED else f"steal {title(loot)}"
        case orders.Sabotage(work=work, square=at):
            return f"wreck the {work.replace('-', ' ')} at {at}"
        case orders.Incite():
            return "start a riot"
    return "kill the king"


def _subject(deed: orders.Mission) -> Subject:
    match deed:
        case orders.Spy(text=text):
            return Subject((text.rstrip("."),))
        case orders.Steal(loot=loot):
            return Subject((loot,))
        case orders.Sabotage(work=work, square=at):
            return Subject((work, at))
    return Subject(())


def undertake(clerk: Clerk, kingdom: Kingdom, deed: orders.Mission, nth: int) -> None:
    """`nth` counts this turn's missions of one kind against one target."""
    table, target = clerk.tables(Tables).spying, clerk.game.kingdom(deed.realm)
    stake, kind, aim = deed.stake or table.cost, errand(deed), _aim(deed)
    if target is kingdom or target.retired:
        raise Impossible(rules.SPYING, "A spy is sent to another kingdom that is in play.")
    if stake < table.cost:
        raise Impossible(rules.SPYING, f"A mission costs at least {table.cost} Wealth.")
    require(kingdom, tracks.WEALTH, stake, rules.SPYING)
    rule = rules.SPYING if clerk.game.world.fog else rules.UNEXPLAINED
    tracks.pay(clerk, kingdom, tracks.WEALTH, rule, "A private matter", term("paid", stake))
    difficulty = table.difficulty.get(kind)
    if difficulty is None:
        text = f"{kingdom.name} sends a spy to {target.name}, to {aim}. What is the penalty?"
        key, takes = f"spy {target.id} {kind}", Takes("number", str(table.usual_difficulty))
        answer = clerk.ask(kingdom, key, rules.SPYING, text, takes, _subject(deed))
        difficulty = floor(parse_amount(answer))
    address = f"{kingdom.id}/spy/{target.id}/{kind}/{nth}"
    bonus = [term("extra Wealth", stake - table.cost), term("difficulty", -difficulty)]
    bonus += Modifiers.of(clerk, kingdom).changes("spying")
    attack = _throw(clerk, kingdom, address, f"A spy goes to {target.name}, to {aim}", bonus)
    with clerk.because(within=GM_ONLY):
        text = f"{target.name}'s guard against a spy of {kingdom.name}"
        defence = _throw(clerk, target, f"{address}/guard", text, _guard(clerk, target))
        result = outcome(table, margin := attack.total - defence.total)
        text = f"By a margin of {margin}, {kingdom.name}'s spy in {target.name} {result}."
        judged = clerk.tell(kingdom, rules.SPYING, text)
    with clerk.because(judged):
        _report(clerk, kingdom, target, aim, result)
        if result.succeeds:
            _succeed(clerk, kingdom, target, deed)


def _guard(clerk: Clerk, target: Kingdom) -> list[Term]:
    paid = -clerk.posted(target, tracks.WEALTH, rules.PROTECTION)
    bonus = paid * clerk.tables(Tables).spying.protection_factor
    return [*Modifiers.of(clerk, target).terms("protection", bonus, "Protection")]


def _throw(clerk: Clerk, kingdom: Kingdom, address: str, text: str, bonus: list[Term]) -> Roll:
    terms, plus = [each for each in bonus if each.amount], floor(total(bonus))
    text += f" ({working(terms)})" if terms else ""
    return clerk.roll(f"1d100{plus:+}" if plus else "1d100", address, rules.SPYING, text, kingdom)


def _report(clerk: Clerk, kingdom: Kingdom, target: Kingdom, aim: str, result: Outcome) -> None:
    """A spy who gets away cannot tell whether he was seen, and is not known for whose he is."""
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


def _succeed(clerk: Clerk, kingdom: Kingdom, target: Kingdom, deed: orders.Mission) -> None:
    found = True
    match deed:
        case orders.Spy(text=""):
            _read_papers(clerk, kingdom, target)
        case orders.Spy(text=aim):
            text = f'{kingdom.name}\'s spy in {target.name} succeeds: "{aim}". What comes of it?'
            clerk.ask(kingdom, f"spy {target.id} success", rules.SPOILS, text, WHAT_HAPPENS, aim)
        case orders.Steal(loot=loot):
            found = _steal(clerk, kingdom, target, loot)
        case orders.Sabotage(work=work, square=at):
            theirs = at in domain_of(target).squares
            found = theirs and works.wreck(clerk, at, [work], rules.UNEXPLAINED)
            sight.reveal(clerk, Atlas.of(clerk), kingdom, [at] * found, rules.SPOILS)
        case orders.Incite(square=near):
            city = nearest_city(target, near) if near else capital_of(target)
            found = bool(city and fortune.start_riot(clerk, target, city.at))
        case _:
            with clerk.because(within=target.sheet, openly=True):
                found = forces.assassinate(clerk, target, rules.UNEXPLAINED)
    if not found:
        clerk.tell(kingdom, rules.SPOILS, "But the spy finds nothing there to work on.")


def _steal(clerk: Clerk, kingdom: Kingdom, target: Kingdom, loot: str) -> bool:
    if loot == SEED:
        for seed in target.all(Seed)[:1]:
            land.pass_seed(clerk, seed, target, kingdom, rules.UNEXPLAINED)
            return True
        return False
    track = clerk.tracks[loot]
    amount = thousandths(target[loot] * min(clerk.tables(Tables).spying.stolen_percent, 100) / 100)
    clerk.post(target, track, rules.UNEXPLAINED, "The count is short", Term("missing", -amount))
    clerk.post(kingdom, track, rules.UNEXPLAINED, "A private matter", Term("gained", amount))
    return amount > 0


def _read_papers(clerk: Clerk, kingdom: Kingdom, target: Kingdom) -> None:
    shown = (track for track in clerk.tracks.values() if target[track.id])
    numbers = listed(f"{track.name} {exact(target[track.id])}" for track in shown)
    kinds = (People, Conspirer, Seed, City, Study)
    lines = [numbers, *(str(each) for kind in kinds for each in target.all(kind))]
    for line in filter(None, (*lines, *forces.report(target))):
        clerk.tell(kingdom, rules.SPOILS, f"From {target.name}'s papers: {line.rstrip('.')}.")
    if clerk.game.world.fog and (squares := domain_of(target).squares):
        sight.show(clerk, kingdom, squares, rules.SPOILS)


def judge_captive(clerk: Clerk, kingdom: Kingdom, realm: str, freed: bool) -> None:
    home = clerk.game.kingdom(realm)
    if not (held := kingdom.get(Captive, Captive(home.name).id)):
        raise Impossible(rules.CAPTIVE, f"{kingdom.name} holds no spy of {home.name}.")
    text = f"{kingdom.name} {'frees' if freed else 'executes'} a spy of {home.name}."
    if held.count > 1:
        left = f"{text} It still holds {counted(held.count - 1, 'spy', 'spies')}."
        clerk.change(kingdom, Captive(held.of, held.count - 1), rules.CAPTIVE, left)
    else:
        clerk.remove(kingdom, held, rules.CAPTIVE, text)
    clerk.inform(home, home.keepers, rules.CAPTIVE, text)
