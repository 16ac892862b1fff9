"""Red and Blue on an open field of 9 by 7 hexes, with their rulers at home in far corners."""

from ledger.core.events import outcomes
from ledger.core.events.envelope import facts, visible
from ledger.core.kit.sightings import sightings
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.units import Glimpse, Unit
from ledger.rulesets.erf.traits.trees import PRIMARY
from tests.support import Table

DESIGNS = """
designs.Piker = { stats = "4/3/2/2" }
designs.Archer = { stats = "2/5/1/2", features = ["ranged"] }
designs.Brute = { stats = "9/4/0/3" }
designs.Rider = { stats = "4/6/4/2", type = "cavalry" }
designs.Bat = { stats = "1/1/0/3", type = "flyer", features = ["mindless"] }
designs.Ram = { stats = "2/14/0/2", type = "siege" }
designs.Ogre = { stats = "12/2/1/2" }
designs.Mole = { stats = "12/1/0/2", features = ["tunneler"] }
designs.Titan = { stats = "26/0/0/1" }
designs.Sneak = { stats = "2/0/0/3", features = ["advanced stealth"] }
designs.Ranger = { stats = "2/0/0/3", features = ["advanced scouting", "master pathfinding"] }
"""
RICH = 1_000_000
JUICE = 400  # of a `mage`


def character(name, at="C4", level=2, heir=False, points="", **traits):
    ranks = ", ".join(f"{trait.replace('_', '-')} = {rank}" for trait, rank in traits.items())
    return (
        f'{{ name = "{name}", stats = "5/8/4/3", at = "{at}", level = {level}, '
        f"heir = {str(heir).lower()}, traits = {{ {ranks} }}, points = {{ {points} }} }}"
    )


def mage(discipline, rank=4, name="Mage", at="C4"):
    return character(name, at, level=4, **{PRIMARY[discipline]: 4, discipline: rank})


def _side(name, home, units, casters=(), warlords=(), levels="", ruler="", more=""):
    troops = []
    for entry in filter(None, units.split(", ")):
        count, design, at = entry.split()
        troops.append(f'{{ design = "{design}", count = {count}, at = "{at}" }}')
    return f"""
[kingdoms.{name}]
cities = [{{ name = "{name}hold", at = "{home}", levels = {{ {levels} }} }}]
ruler = {{ name = "{name} King", stats = "5/8/4/3", traits = {{ {ruler} }} }}
casters = [{", ".join(casters)}]
warlords = [{", ".join(warlords)}]
units = [{", ".join(troops)}]
{DESIGNS}{more}
"""


def set_up(red="", blue="", terrain="", options="", tables="", blues=None, fog=True, **reds):
    """Units are written as `2 Piker C4, 1 Ram D4`."""
    blues = {"home": "I7"} | (blues or {})
    purse = "" if "start." in tables else f"start.shmuckers = {RICH}"
    return f"""
name = "The Field"
rules = ["erf"]
fog = {str(fog).lower()}
map = {{ size = "9x7", terrain = {{ {terrain} }} }}
empty-cities = [{{ name = "Nowhere", at = "A7" }}]
[options]
{options}
[tables.erf]
designs.standard = 13
magic.juice-per-rank = {JUICE // 4}
{purse}
{tables}
{_side("Red", **({"home": "A1"} | reds), units=red)}
{_side("Blue", **blues, units=blue)}
"""


class Field(Table):
    def __init__(self, *units, **keys):
        super().__init__(set_up(*units, **keys))

    def units(self, side, called=None):
        held = self[side].all(Unit)
        return [unit for unit in held if called in (None, unit.name, unit.title)]

    def unit(self, side, called):
        [found] = self.units(side, called)
        return found

    def city(self, side="red"):
        return self[side].all(City)[0]

    def spent(self, name="Mage", side="red"):
        return JUICE - self.unit(side, name).juice

    def sees(self, side):
        """What a side has in sight, folded from its own events alone."""
        own = self.seen_by(side).game.kingdom(side)
        return sorted(
            (seen.holding.title, seen.holding.at, *filter(None, [seen.holding.pierced]))
            for seen in sightings(own, Glimpse)
        )

    def play(self, red="pass", blue="pass", **keys):
        """A turn in which no order fails."""
        judged = self.turn(red=red, blue=blue, **keys)
        assert not judged.questions
        assert [failed.text for failed in judged.facts(outcomes.OrderFailed)] == []
        return judged

    def fails(self, red, **keys):
        """The rule under which Red's post fails."""
        [(side, rule)] = self.turn(red=red, defaults=True, **keys).failures
        assert side == "red"
        return rule.removeprefix("erf.")


def dice(attack, defense, **more):
    return {"/attack": attack, "/defense": defense} | {f"/{k}": v for k, v in more.items()}


def damage(judged):
    return [blow.damage for blow in judged.facts(outcomes.Exchanged)]


def told(judged, viewer):
    return " ".join(getattr(event.fact, "text", "") for event in visible(judged.events, viewer))


def faces(judged):
    return [roll.total for _, roll in facts(judged.events, outcomes.Rolled)]


def paid(judged, rule):
    return [-amount for id_, amount in judged.postings("red", "shmuckers") if id_ == f"erf.{rule}"]
