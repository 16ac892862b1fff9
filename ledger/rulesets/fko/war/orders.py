"""The orders of war on the campaign's map."""

from ledger.core.rulebook.grammar import Deed, Form
from ledger.rulesets.fko.magic.spells import Craft
from ledger.rulesets.fko.magic.wizards import Talents
from ledger.rulesets.fko.war.battle.holdings import Plan
from ledger.rulesets.fko.war.holdings import Blueprint, Calling


class DrawUp(Deed, frozen=True):
    """Design a soldier from melee, ranged, armor, range, mount, metal, against and special."""

    verb = "fko.war.design"
    design: str
    blueprint: Blueprint


class Recruit(Deed, frozen=True):
    """Raise soldiers or siege engines at a city, or build ships at a harbor."""

    verb = "fko.war.recruit"
    count: int
    design: str
    where: str = ""
    army: str = ""


class Train(Deed, frozen=True):
    """Train a wizard. Give the finished hp, ac, sp and range, and any mount."""

    verb = "fko.war.train"
    cohort: str
    where: str = ""
    army: str = ""
    talents: Talents = Talents()


class Devise(Deed, frozen=True):
    """Make a spell of a concept that has been researched: an effect, its targets and rounds."""

    verb = "fko.war.devise"
    spell: str
    craft: Craft


class Transfer(Deed, frozen=True):
    """Move units to an army in the same square, to a new one, or to a fleet beside them."""

    verb = "fko.war.transfer"
    design: str
    army: str
    other: str
    count: int = 0


class Merge(Deed, frozen=True):
    """Make one army part of another in the same square, or put it aboard a fleet beside it."""

    verb = "fko.war.merge"
    army: str
    other: str


class Disband(Deed, frozen=True):
    """Send an army or some of it home, from within your borders."""

    verb = "fko.war.disband"
    army: str
    design: str = ""
    count: int = 0


class March(Deed, frozen=True):
    """Send an army or a fleet to a square or a city. It goes on each turn until it is there."""

    verb = "fko.war.march"
    army: str
    where: str
    via: tuple[str, ...] = ()


class Halt(Deed, frozen=True):
    """Stop an army where it is."""

    verb = "fko.war.halt"
    army: str


class Land(Deed, frozen=True):
    """Put all that a fleet carries ashore, in its square or beside it. That is their move."""

    verb = "fko.war.land"
    army: str
    where: str
    other: str = ""


class SetPlan(Deed, frozen=True):
    """Say how an army fights: attack, hold, ambush, intimidate or withdraw; tight or loose;
    units of so many; retreat at some morale; and the units that its general leads."""

    verb = "fko.war.plan"
    army: str
    plan: Plan


class Raze(Deed, frozen=True):
    """Destroy a city that you hold and have an army in. Its land goes back to the wild."""

    verb = "fko.war.raze"
    where: str


class Batter(Deed, frozen=True):
    """Have siege engines wreck one work in the enemy's square where they stand, as their move."""

    verb = "fko.war.batter"
    work: str
    army: str


class Improve(Deed, frozen=True):
    """Spend the king's points on hp, melee, ranged, range, ac, damage, speed, mount, sp or
    spell range. Give the gain, and not the points."""

    verb = "fko.war.improve"
    branch: str
    count: int


class Learn(Deed, frozen=True):
    """Spend the king's points on a feat, or on an ability that the GM prices."""

    verb = "fko.war.learn"
    ability: str


class Mount(Deed, frozen=True):
    """Give the king a mount from the stores."""

    verb = "fko.war.mount"
    steed: str


class Follow(Deed, frozen=True):
    """Choose the path of the king's levels to come: martial, magical, or either."""

    verb = "fko.war.follow"
    calling: Calling


class JoinArmy(Deed, frozen=True):
    """Have the king lead an army."""

    verb = "fko.war.join"
    army: str


class GoHome(Deed, frozen=True):
    """Have the king leave his army for the capital."""

    verb = "fko.war.go-home"


class Crown(Deed, frozen=True):
    """Name a stand-in for a fallen king: a cohort or a newcomer. Crown him again to keep him."""

    verb = "fko.war.crown"
    cohort: str
    calling: Calling = "martial"


class Appoint(Deed, frozen=True):
    """Take on a cohort, by default of the king's level, or make one the general of an army."""

    verb = "fko.war.appoint"
    cohort: str
    count: int = 0
    army: str = ""


class Dismiss(Deed, frozen=True):
    """Let a cohort go."""

    verb = "fko.war.dismiss"
    cohort: str


class ReturnBody(Deed, frozen=True):
    """Send a fallen king whom you hold back to his capital."""

    verb = "fko.war.return"
    realm: str


FORMS = (
    Form(
        DrawUp,
        "design <design> with|as <blueprint>",
        "design <design> <blueprint>",
        example="design Spearmen with melee 1, armor 1, against mounted",
    ),
    Form(
        Recruit,
        "recruit|levy|launch <count> <design> [at|in <where>] [into <army>]",
        "recruit|levy|launch <count> <design> into <army> at|in <where>",
        example="recruit 20 Spearmen into Vanguard",
    ),
    Form(
        Train,
        "train [a] wizard <cohort> [at|in <where>] [into <army>] [with <talents>]",
        example="train wizard Merlin into Vanguard with hp 60, sp 70",
    ),
    Form(
        Devise,
        "devise [spell] <spell> as|with <craft>",
        "devise [spell] <spell> <craft>",
        example="devise Haste as speed 15, 500 targets, 3 rounds",
    ),
    Form(
        Transfer,
        "transfer [<count>] <design> from <army> to|into <other>",
        example="transfer 10 Spearmen from Vanguard to Scouts",
    ),
    Form(Merge, "merge <army> into|with <other>", example="merge Scouts into Vanguard"),
    Form(
        Disband,
        "disband [[<count>] <design> from] <army>",
        example="disband 10 Spearmen from Vanguard",
    ),
    Form(March, "march|sail <army> to|on <where> [via <via>]", example="march Vanguard to D4"),
    Form(Halt, "halt <army>", example="halt Vanguard"),
    Form(Land, "land <army> at|on <where> [as <other>]", example="land Armada at D4 as Marines"),
    Form(
        SetPlan,
        "plan [for] <army> to|with|as <plan>",
        "plan [for] <army> <plan>",
        example="plan Vanguard to hold, tight, retreat at -20",
    ),
    Form(Raze, "raze <where>", example="raze D4"),
    Form(Batter, "batter [the] <work> with <army>", example="batter fortress with Vanguard"),
    Form(Improve, "improve [king|kings] <branch> by <count>", example="improve king's hp by 30"),
    Form(Learn, "learn <ability>", example="learn cleave"),
    Form(Mount, "mount [the] king on [a|an] <steed>", example="mount king on horse"),
    Form(Follow, "follow [the] <calling> path", example="follow the magical path"),
    Form(JoinArmy, "king joins|join|leads <army>", example="king joins Vanguard"),
    Form(GoHome, "king returns|return|leaves [home]", example="king returns"),
    Form(Crown, "crown <cohort> [as <calling>]", example="crown Kay as martial"),
    Form(
        Appoint,
        "appoint <cohort> [[at] level <count>] [to lead <army>]",
        example="appoint Kay level 3 to lead Vanguard",
    ),
    Form(Dismiss, "dismiss <cohort>", example="dismiss Kay"),
    Form(ReturnBody, "return [the] king to <realm>", example="return king to Brim"),
)
