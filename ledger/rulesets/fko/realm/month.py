"""The realm's part of each turn, in the stretches between which the armies act."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.grammar import Deed
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import forces
from ledger.rulesets.fko.realm import (
    culture,
    economy,
    espionage,
    fortune,
    orders,
    rules,
    science,
    seeds,
    settlers,
    sight,
    trade,
    traits,
    works,
)
from ledger.rulesets.fko.realm.atlas import Atlas
from ledger.rulesets.fko.realm.holdings import Settler, domain_of
from ledger.rulesets.fko.realm.rivals import by_precedence

_GOVERNING = (
    *(orders.Build, orders.BuyCapacity, orders.Annex, orders.Research, orders.Invest),
    *(orders.Achieve, orders.Pray, orders.Buy, orders.Sell, orders.Explore),
    *(orders.RaiseSettlers, orders.SendSettlers, orders.Found, orders.EmbarkSettlers),
    *(orders.RecallSettlers, orders.ExchangeTrophies, orders.Redeem),
    *(orders.FreeSpy, orders.ExecuteSpy),
)


def _players(clerk: Clerk) -> Iterator[Kingdom]:
    """Each in a block of its own, so that none cites another's rolls."""
    for kingdom in clerk.realms:
        if not kingdom.npc:
            with clerk.because():
                yield kingdom


def _posted(clerk: Clerk, kingdom: Kingdom, *kinds: type[Deed]) -> list[Given[Deed]]:
    return [given for given in clerk.given(Deed, kingdom) if isinstance(given.deed, kinds)]


def collect_and_feed(clerk: Clerk) -> None:
    atlas = Atlas.of(clerk)
    for kingdom in _players(clerk):
        seeds.awaken(clerk, kingdom)
        for given in _posted(clerk, kingdom, *economy.DECISIONS):
            with clerk.carrying_out(given):
                economy.decide(clerk, kingdom, given.deed)
        economy.Accounts(clerk, atlas, kingdom).settle()


def govern(clerk: Clerk) -> None:
    """Traits first, so that their gifts can be used at once; then the rest as it was written."""
    for kingdom in _players(clerk):
        espionage.pay_protection(clerk, kingdom)
    for kingdom in by_precedence(clerk, _coveted(clerk), "land"):
        picks = _posted(clerk, kingdom, orders.Pick, orders.Swap)
        prayers = [given.cite for given in clerk.given(orders.Pray, kingdom)]
        for given in (*picks, *_posted(clerk, kingdom, *_GOVERNING)):
            with clerk.carrying_out(given):
                if given.cite in prayers[1:]:
                    raise Impossible(rules.MIRACLE, "The gods hear one prayer in a turn.")
                _carry_out(clerk, kingdom, given.deed)


def _coveted(clerk: Clerk) -> dict[str, set[str]]:
    squares: dict[str, set[str]] = {kingdom.id: set() for kingdom in clerk.realms}
    for given in clerk.given(orders.Annex):
        squares[given.kingdom.id].update(given.deed.squares)
    return squares


def _carry_out(clerk: Clerk, kingdom: Kingdom, deed: Deed) -> None:  # noqa: C901
    match deed:
        case orders.Pick():
            traits.pick(clerk, kingdom, deed.trait)
        case orders.Swap():
            traits.swap(clerk, kingdom, deed.held, deed.trait)
        case orders.Build():
            works.build(clerk, kingdom, deed.work, deed.squares)
        case orders.BuyCapacity():
            works.buy_capacity(clerk, kingdom, deed.count)
        case orders.Annex():
            culture.annex(clerk, kingdom, deed.squares)
        case orders.Research():
            science.fund(clerk, kingdom, deed.study, deed.amount)
        case orders.Invest():
            culture.invest(clerk, kingdom, deed.venture, deed.amount)
        case orders.Achieve():
            culture.achieve(clerk, kingdom, deed.name, deed.count)
        case orders.Pray():
            culture.pray(clerk, kingdom, deed.text)
        case orders.Buy() | orders.Sell():
            partner, buying = clerk.game.kingdom(deed.realm), isinstance(deed, orders.Buy)
            trade.deal(clerk, kingdom, partner, deed.ware, deed.amount, buying)
        case orders.Explore():
            sight.survey(clerk, kingdom, deed.squares)
        case orders.RaiseSettlers():
            settlers.gather(clerk, kingdom, deed.name, deed.square)
        case orders.SendSettlers():
            settlers.send(clerk, kingdom, deed.name, deed.square)
        case orders.Found():
            settlers.charter(clerk, kingdom, deed)
        case orders.EmbarkSettlers():
            settlers.embark(clerk, kingdom, deed.name)
        case orders.RecallSettlers():
            settlers.recall(clerk, kingdom, deed.name)
        case orders.ExchangeTrophies():
            fortune.exchange_trophies(clerk, kingdom)
        case orders.Redeem():
            fortune.redeem(clerk, kingdom, deed.store)
        case orders.FreeSpy() | orders.ExecuteSpy():
            espionage.judge_captive(clerk, kingdom, deed.realm, isinstance(deed, orders.FreeSpy))


def keep_order(clerk: Clerk) -> None:
    for given in clerk.given(orders.Quell):
        with clerk.carrying_out(given):
            fortune.quell(clerk, given.kingdom, given.deed.square)


def settle(clerk: Clerk) -> None:
    """Settlers travel once the armies have, and everyone takes note of where they have been."""
    atlas, walked = Atlas.of(clerk), dict[str, list[str]]()
    marched = {kingdom.id: forces.trails(clerk, kingdom) for kingdom in clerk.realms}
    for kingdom in _players(clerk):
        settlers.waylay(clerk, kingdom)
        walked[kingdom.id] = []
        for settler in kingdom.all(Settler):
            with clerk.because(kingdom.origin(settler, "goal")):
                walked[kingdom.id] += settlers.journey(clerk, atlas, kingdom, settler)
        settlers.waylay(clerk, kingdom)
        trodden = (*walked[kingdom.id], *marched[kingdom.id])
        sight.reveal(clerk, atlas, kingdom, sight.with_neighbours(clerk, trodden))
    sight.keep_watch(clerk, marched, walked)
    founders = filter(settlers.arrived, clerk.realms)
    sites = {kingdom.id: settlers.claims(clerk, atlas, kingdom) for kingdom in founders}
    for kingdom in by_precedence(clerk, sites, "cities"):
        for settler in settlers.arrived(kingdom):
            with clerk.because(kingdom.origin(settler, "goal")):
                settlers.found(clerk, kingdom, settler)
    searched = {
        id_: {*walked[id_], *marched[id_], *domain_of(clerk.game.kingdom(id_)).squares}
        for id_ in walked
    }
    seeds.search(clerk, searched)


def intrigue(clerk: Clerk) -> None:
    sent: Counter[tuple[str, str, str]] = Counter()
    for given in clerk.given(orders.Mission):
        key = given.kingdom.id, given.deed.realm, espionage.errand(given.deed)
        sent[key] += 1
        with clerk.carrying_out(given):
            espionage.undertake(clerk, given.kingdom, given.deed, sent[key])


def meet_fortune(clerk: Clerk) -> None:
    atlas = Atlas.of(clerk)
    for kingdom in _players(clerk):
        fortune.meet(clerk, atlas, kingdom)
        culture.await_blessing(clerk, kingdom)


def close(clerk: Clerk) -> None:
    for kingdom in _players(clerk):
        settlers.waylay(clerk, kingdom)
        science.let_grant_lapse(clerk, kingdom)
        traits.note_wars(clerk, kingdom)
        traits.announce_pick(clerk, kingdom)
    for kingdom in clerk.realms:
        fortune.let_boons_lapse(clerk, kingdom)
    sight.look_around(clerk)
