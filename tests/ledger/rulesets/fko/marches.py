"""Two small kingdoms on open ground, and a way to stage a battle between them."""

from ledger.core.documents.toml import Document
from ledger.core.events import outcomes, record
from ledger.core.events.envelope import facts, visible
from ledger.core.reading.battle_files import read_muster
from ledger.rulesets.fko.battle.field import Field
from ledger.rulesets.fko.holdings.war import Army, King
from tests.support import Table

_WORLD = """
name = "The Marches"
rules = ["fko"]
fog = {fog}
{top}
[map]
#        ABCDEFGHIJKLMN
rows = ["pppppppppppppp",
        "pppppppppppppp",
        "pppppppppppppp",
        "pppppppppppppp",
        "pppppppppppppp",
        "mmmmffffhhdddd",
        "pppppppppppppp",
        "ssssssssssssss"]
{map}
[kingdoms.Avalon]
race = "{race}"
capital = {{ name = "Camelot", at = "C3", squares = "B2, C2, D2, A3, B3, D3, E3, B4, C4, D4" }}
designs = {{ Foot = "nothing", Horse = "on a horse" }}
{avalon}
[kingdoms.Brim]
race = "human"
capital = {{ name = "Highgate", at = "L3", squares = "K2, L2, M2, J3, K3, M3, N3, K4, L4, M4" }}
designs = {{ Foot = "nothing" }}
{brim}
{more}
"""
RICH = """stock = { military-production = 5000, wealth = 500, iron = 500, mounts = 500, \
components = 100 }\n"""
BY_ROUND = '[options]\nbattles = "by-round"\n'
MACHINES = """
[ships.galley]
price = 60
crew = 10
hold = 100
hp = 40
speed = 40
ranged = 1
[engines.catapult]
price = 80
crew = 5
ranged = 2
range = 200
"""


def host(units="100 Foot", at="C3", more="", name="Host"):
    return f'armies = [{{ name = "{name}", at = "{at}", units = "{units}"{more} }}]\n'


class Marches(Table):
    """No event comes, and a question takes its default, unless a test says otherwise."""

    def __init__(self, race="human", fog=False, **parts):
        blank = dict.fromkeys(("top", "map", "avalon", "brim", "more"), "")
        super().__init__(_WORLD.format(race=race, fog=str(fog).lower(), **blank | parts))

    def turn(self, answers=None, dice=None, defaults=True, **posts):
        dice = (dice or {}) | {"/chance": 20, "/blessing": 100}
        return super().turn(answers, dice, defaults, **posts)

    def army(self, name="host", kingdom="avalon"):
        return self[kingdom].get(Army, f"army-{name}")

    def units(self, name="host", kingdom="avalon"):
        return [str(unit) for unit in self.army(name, kingdom).units]

    def king(self, kingdom="avalon", which="king"):
        return self[kingdom].get(King, which)

    def figure(self, name):
        return next(f.value for f in self.scope.figures(self["avalon"]) if f.name == name)


def reasons(judged):
    return " ".join(failed.text for failed in judged.facts(outcomes.OrderFailed))


def heard(judged, viewer="gm"):
    return " ".join(getattr(event.fact, "text", "") for event in visible(judged.events, viewer))


def rolls(judged, ending):
    return [
        roll for _, roll in facts(judged.events, outcomes.Rolled) if roll.address.endswith(ending)
    ]


def foot(at, count=25, more=""):
    return f'{{ name = "Foot", count = {count}, at = "{at}"{more} }}'


def battle_file(ours, theirs, ground="", avalon="", brim="", morale=0):
    return f"""
name = "Trial"
by-round = true
{ground}
[[sides]]
kingdom = "Avalon"
units = [{ours}]
{avalon}
{f"morale = {morale}" * ("morale" not in avalon)}
[[sides]]
kingdom = "Brim"
units = [{theirs}]
{brim}
{f"morale = {morale}" * ("morale" not in brim)}
"""


class Skirmish(Marches):
    """A staged battle, at the morale that gives no bonus. 25 soldiers fill 5 by 5 squares."""

    def __init__(self, ours=None, theirs=None, top="", **parts):
        super().__init__(top=top)
        text = battle_file(ours or foot("K15"), theirs or foot("K10"), **parts)
        muster = read_muster(Document(text, "battle").data, self.scope, str.lower)
        self.opening = self.act(
            record.BattleCalled("trial", record.FreeDice("public", 1, ""), muster)
        )

    def round(self, avalon="pass", brim="unit 1 hold", dice=None):
        """Avalon acts first, and every attack misses unless its die is loaded."""
        fixed = {"avalon/initiative/1": 20, "brim/initiative/1": 1, "/attack": 1}
        return self.turn(dice=(dice or {}) | fixed | (dice or {}), avalon=avalon, brim=brim)

    @property
    def field(self):
        return Field(self.scope, self.game.battle("trial"))

    def troop(self, side, number=1):
        return self.field.troops[f"unit-{side}-{number}"]

    def morale(self, side):
        return self.field.side(side).morale


def blow(judged, who="avalon/1"):
    """The bonus to an attack, and the AC that it needed."""
    [roll] = rolls(judged, f"{who}/attack")
    return roll.total - roll.dice[0].face, int(roll.text.split("needing ")[1].split()[0])


WAR = "declare war on Brim\n"


def battles(judged):
    return [(opened.name, opened.sides) for opened in judged.facts(outcomes.BattleOpened)]


def before_a_fortress(units="50 Foot, 1 catapult", **parts):
    stock = "stock = { standard-production = 250 }\n"
    table = Marches(avalon=RICH + host(units, "J3"), brim=stock, more=MACHINES, **parts)
    table.turn(brim="build fortress at J3")
    return table
