"""What each order does, once its moment has come."""

from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.questions import YES, YES_OR_NO
from ledger.rulesets.kingdoms import (
    characters,
    estates,
    mapping,
    omens,
    orders,
    rules,
    sea,
    travel,
    war,
    zones,
)
from ledger.rulesets.kingdoms.holdings import Character
from ledger.rulesets.kingdoms.scene import Scene


def carry_out(scene: Scene, deed: Deed) -> None:
    match deed:
        case orders.Outing():
            _go(scene, deed)
        case orders.Act():
            _act(scene, scene.character(deed.character), deed)
        case orders.Revisit():
            sea.revisit(scene, scene.member(deed.traveller), deed.count)
        case orders.Passage():
            mapping.lead_passage(scene, deed.location, deed.goal)
        case orders.Settle():
            estates.settle(scene, deed.name, deed.location)
        case orders.Build():
            estates.build(scene, deed.district, deed.location)
        case orders.NameCapital():
            estates.name_capital(scene, deed.location)
        case orders.Culture():
            estates.make_culture_roll(scene)
        case orders.Levy():
            war.levy(scene, deed.count, deed.name, deed.location)
        case orders.Dismiss():
            war.disband(scene, deed.company)


def _go(scene: Scene, deed: orders.Outing) -> None:
    party = travel.gather(scene, deed.party)
    match deed:
        case orders.Travel():
            travel.set_out(scene, party, deed.location, by_land=bool(deed.means))
        case orders.Explore():
            travel.explore(scene, party, deed.name)
        case orders.Sail():
            sea.sail_to(scene, party, deed.location)
        case orders.Seek():
            sea.sail_in_search(scene, party, deed.name)
        case orders.Search():
            travel.search(scene, party)


def _act(scene: Scene, who: Character, deed: orders.Act) -> None:
    match deed:
        case orders.Save():
            characters.save(scene, who, deed.stat, deed.others)
        case orders.Speak():
            omens.speak(scene, who, deed.text)
        case orders.Try():
            verdict, notes = omens.venture(scene, who, deed.stat)
            text = f'{who.name} tries to "{deed.text}".{notes} What comes of it?'
            scene.ask(f"try {who.name}", rules.DEED, text, on=f"{deed.text} {verdict}")
        case orders.Kill():
            verdict, notes = omens.venture(scene, who, deed.stat)
            text = f'{who.name} sets out to kill "{deed.text}".{notes} Is it done?'
            basis = f"{deed.text} {verdict}"
            if scene.ask(f"kill {who.name}", rules.DEED, text, YES_OR_NO, on=basis) == YES:
                travel.after_a_kill(scene, who.id)
        case orders.Write():
            scene.tell(rules.JOURNAL, f"{who.name} writes up each day.")
        case orders.Burn():
            omens.burn(scene, who, scene.character(deed.child))
        case orders.Dash():
            zones.dash(scene, who, deed.zone)
        case orders.Birth():
            characters.bear_child(scene, who.id, deed.name, deed.time == "night")
