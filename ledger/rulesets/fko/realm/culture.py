"""What Cultural Production buys: land, Cultural Value and its achievements, and the gods' favor."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from ledger.core.base.amounts import Term, exact, parse_amount, term
from ledger.core.base.audience import GM_ONLY
from ledger.core.base.names import match
from ledger.core.base.rules import Impossible
from ledger.core.kit.means import require
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import NO, WHAT_HAPPENS, Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import economy, land, rules, sight, tracks
from ledger.rulesets.fko.realm.atlas import Atlas
from ledger.rulesets.fko.realm.holdings import Achievement, Prayer, people_of
from ledger.rulesets.fko.tables import Tables


def square_price(tables: Tables, modifiers: Modifiers) -> tuple[Term, ...]:
    return modifiers.terms("assimilation-cost", tables.cities.assimilation_cost, "a square")


def annex(clerk: Clerk, kingdom: Kingdom, squares: Iterable[str]) -> None:
    price = square_price(clerk.tables(Tables), Modifiers.of(clerk, kingdom))
    for at in squares:
        atlas, rule, text = Atlas.near(clerk, at), rules.ASSIMILATION, f"Annexing {at}"
        if all(atlas.owner(near) != kingdom.id for near in atlas.beside(at)):
            raise Impossible(rule, f"{at} shares no side with {kingdom.name}'s land.")
        if owner := atlas.owner(at):
            raise Impossible(rule, f"{at} belongs to {clerk.game.kingdom(owner).name} already.")
        require(kingdom, tracks.POTENTIAL_LAND, 1, rule)
        tracks.pay(clerk, kingdom, tracks.CULTURE, rule, text, *price)
        tracks.pay(clerk, kingdom, tracks.POTENTIAL_LAND, rule, text, term("a square", 1))
        land.take(clerk, kingdom, [at], rule, annexed=True)
        sight.reveal(clerk, Atlas.near(clerk, at), kingdom, (at, *atlas.around(at)))


def invest(clerk: Clerk, kingdom: Kingdom, venture: str, asked: Fraction | None) -> None:
    source = tracks.FOOD if venture == "growth" else tracks.CULTURE
    rule = {"growth": rules.GROWTH, "manna": rules.MANNA}.get(venture, rules.CULTURAL_VALUE)
    if not (amount := asked or kingdom[source.id]):
        clerk.tell(kingdom, rule, f"There is no {source.name} left to invest.")
        return
    require(kingdom, source, amount, rule)
    if venture == "growth":
        if not economy.grow(clerk, kingdom, amount):
            raise Impossible(rule, f"{exact(amount)} Food is too little for one more person.")
        return
    track = clerk.tracks[venture]
    stat = "manna-rate" if track is tracks.MANNA else ""
    rates = Modifiers.of(clerk, kingdom).terms(stat, 1, source.name)
    tracks.pay(clerk, kingdom, source, rule, "Invested", Term(track.name, amount))
    clerk.post(kingdom, track, rule, "Invested", *(Term(r.label, r.amount * amount) for r in rates))


def unused_value(kingdom: Kingdom) -> Fraction:
    used = sum(achievement.points for achievement in kingdom.all(Achievement))
    return max(kingdom[tracks.CULTURAL_VALUE.id] - used, Fraction(0))


def achieve(clerk: Clerk, kingdom: Kingdom, name: str, offered: int | None) -> None:
    tables, rule = clerk.tables(Tables), rules.ACHIEVEMENT
    if Achievement(name, 0).id in kingdom.holdings:
        raise Impossible(rule, f"{kingdom.name} has achieved {name} already.")
    cap = Modifiers.of(clerk, kingdom).value("achievement-cap", tables.culture.achievement_cap)
    if listed := match(name, tables.achievements):
        points = tables.achievements[listed]
    else:
        offer = f", and offers {offered}" if offered else ""
        text = f"{kingdom.name} would achieve {name}{offer}. How much Cultural Value does it take?"
        takes = Takes("number", str(offered or tables.culture.achievement_cap), (NO,))
        answer = clerk.ask(kingdom, f"achieve {name}"[:40], rule, text, takes, basis=offered or "")
        if answer == NO:
            raise Impossible(rule, f"The GM does not allow {name}.")
        points = ceil(parse_amount(answer))
    if offered and points > offered:
        raise Impossible(rule, f"{name} takes {points} points, which is more than was offered.")
    if points > cap:
        way = "research Cultural Production to raise that"
        raise Impossible(rule, f"{name} takes {points} points, and {cap} is the most: {way}.")
    if points > (unused := unused_value(kingdom)):
        raise Impossible(rule, f"{name} takes {points} points, and {exact(unused)} are unused.")
    clerk.add(kingdom, Achievement(name, points), rule, f"{kingdom.name} achieves {name}.")


def pray(clerk: Clerk, kingdom: Kingdom, wish: str) -> None:
    chance = Modifiers.of(clerk, kingdom).value("miracle-chance")
    prayer = kingdom.get(Prayer, "prayer")
    prayer = prayer if prayer and prayer.wish.casefold() == wish.casefold() else Prayer(wish)
    if chance > 0 and prayer.manna is None:
        text = f'{kingdom.name} asks for a miracle: "{wish}". How much Manna would it take?'
        answer = clerk.ask(kingdom, "miracle price", rules.MIRACLE, text, _PRICE, basis=wish)
        if answer == NO:
            raise Impossible(rules.MIRACLE, "The gods will not hear of it.")
        prayer = Prayer(wish, parse_amount(answer))
    if prayer.manna is None or chance <= 0:
        _remember(clerk, kingdom, prayer)
        clerk.tell(kingdom, rules.BLESSING, "The gods may heed it when they next give a blessing.")
        return
    _remember(clerk, kingdom, prayer)
    require(kingdom, tracks.MANNA, prayer.manna, rules.MIRACLE)
    text = f"A miracle comes on {exact(chance)} or less"
    if clerk.roll("1d100", f"{kingdom.id}/miracle", rules.MIRACLE, text, kingdom).total > chance:
        clerk.tell(kingdom, rules.MIRACLE, "The gods are silent.")
        return
    tracks.pay(
        clerk, kingdom, tracks.MANNA, rules.MIRACLE, "A miracle", Term("price", prayer.manna)
    )
    clerk.remove(kingdom, prayer, rules.MIRACLE, "The prayer is answered.")
    text = f'The gods grant {kingdom.name} its miracle: "{wish}". What happens?'
    clerk.ask(kingdom, "miracle", rules.MIRACLE, text, WHAT_HAPPENS, basis=wish)


_PRICE = Takes("number", NO, (NO,))


def _remember(clerk: Clerk, kingdom: Kingdom, prayer: Prayer) -> None:
    if prayer.id not in kingdom.holdings:
        clerk.add(kingdom, prayer, rules.MANNA, f"{prayer}.", to=kingdom.keepers)
    elif kingdom.get(Prayer, prayer.id) != prayer:
        clerk.change(kingdom, prayer, rules.MANNA, f"{prayer}.")


def await_blessing(clerk: Clerk, kingdom: Kingdom) -> None:
    if not (manna := kingdom[tracks.MANNA.id]):
        return
    chance, address = clerk.tables(Tables).culture.blessing_chance, f"{kingdom.id}/blessing"
    with clerk.because(within=GM_ONLY):
        text = f"The gods stir on {chance} or less"
        roll = clerk.roll("1d100", address, rules.BLESSING, text, kingdom)
    if roll.total > chance:
        return
    prayer = kingdom.get(Prayer, "prayer")
    text = (
        f"{kingdom.name} has gathered {exact(manna)} Manna, and is due a blessing from "
        f"{people_of(kingdom).god or 'its gods'}."
        + (f' It has prayed for "{prayer.wish}".' if prayer else "")
        + " How much Manna does the blessing use? (`bless` gives it an effect.)"
    )
    with clerk.because(roll.cite, within=kingdom.keepers):
        answer = clerk.ask(kingdom, "blessing", rules.BLESSING, text, Takes("number", "0"))
        used = Term("used", -min(parse_amount(answer), kingdom[tracks.MANNA.id]))
        clerk.post(kingdom, tracks.MANNA, rules.BLESSING, "A blessing", used)
