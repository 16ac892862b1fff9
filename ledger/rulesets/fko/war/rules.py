"""Every rule of war that is cited, in our own words. A house rule fills a gap in the book."""

from ledger.rulesets.fko.rules import RULES

_book, _house = RULES.book, RULES.house

DESIGN = _book(
    "design",
    "A soldier costs 5 Military Production, plus size, each attack bonus, armor, range over 60 ft "
    "and special abilities, and takes one person.",
)
GEAR = _book(
    "design.gear",
    "A bonus is limited by research and by the metal, of which each piece takes one.",
)
MOUNT = _book(
    "design.mount", "A mount gives its speed, +1 AC, +1 in melee and -2 at range, for one mount."
)
BONUS = _book(
    "design.bonus", "A design may do +2 damage against one kind of foe, if the GM sees a reason."
)
SPECIAL = _book("design.special", "The GM allows a special ability and sets its price.")
RECRUIT = _house(
    "recruit", "Soldiers are raised at once, at a city, and keep the gear that they were given."
)
DISBAND = _house("disband", "Soldiers who are sent home return to the population, without gear.")
MACHINES = _house(
    "machines", "Ships, built at a harbor, and siege engines are whatever the GM has defined."
)
ARMY = _house(
    "army", "Armies in one square may exchange soldiers, who bring their morale to the average."
)
FLEET = _house("fleet", "A fleet keeps to water and harbors, and carries what its holds will take.")
PAY = _book("army.upkeep", "Every 75 soldiers cost 1 Wealth a turn.")
UNPAID = _book("army.unpaid", "Soldiers who are not paid desert in the next turn, and may pillage.")
MARCH = _book(
    "march", "An army marches a tenth of its slowest speed in squares, as terrain and roads allow."
)
MEETING = _house(
    "march.meeting",
    "Armies march a square at a time and halt where they meet an enemy; "
    "a d20 each settles two that would cross.",
)
BEASTS = _house(
    "wild-beasts", "Exotic mounts that a kingdom has not tamed attack one visiting army in four."
)
SCOUTING = _house("scouting", "A kingdom sees the armies in and beside its land and its forces.")
MORALE = _book(
    "morale",
    "In a month an army loses 4 morale on the march or abroad, or 2 if lodged abroad, and gains "
    "10 if lodged at home; a king halves a loss, and a general takes off a quarter.",
)
MUTINY = _book("morale.desertion", "An army whose morale falls to -76 in the field is lost.")
RALLY = _house(
    "morale.rally",
    "A routed army flees to a safe city, where its morale is -50; a victor's is no lower.",
)
SIEGE = _house(
    "siege",
    "A city falls to 50 enemy soldiers who stand in it unopposed for two turns, "
    "more for a capital or a fortress and fewer with engines; meanwhile it raises no troops.",
)
BATTER = _house(
    "siege.batter",
    "Siege engines that spend a turn unopposed on an enemy's square wreck one of its works.",
)
RAZE = _house("siege.raze", "An army may raze a city of its own kingdom, but never the capital.")

KING = _book(
    "king", "A king has 10 points for each level after the first, to spend on that level's path."
)
FEAT = _house("king.feats", "A feat adds to a king's numbers in battle what its table says.")
COURT = _house(
    "king.court", "A king or a general joins or leaves an army only within the kingdom's borders."
)
LEADERSHIP = _book(
    "leadership",
    "Cohorts' levels add up to at most twice the king's level and Charisma modifier, "
    "and none is above the king's.",
)
LEVEL = _book("king.level", "A king gains a level from experience, and one for each Triumph.")
TRIUMPH = _house("triumph", "The GM says whether a victory or a conquest earns a Triumph.")
FALLEN = _book(
    "king.fallen", "A fallen king is carried by the first army to come, until it is wholly beaten."
)
RAISED = _book(
    "king.raised",
    "A king whose body reaches the capital lives again, for a Triumph and two levels, "
    "unless that leaves none.",
)
STAND_IN = _book("king.stand-in", "While a king is lost another may rule, and may stay on.")

BATTLE = _book("battle", "Hostile armies that meet in a square fight there.")
FIELD = _book("battle.field", "The GM settles a battlefield's ground, its light and its wind.")
SCALE = _book(
    "battle.scale", "A square is 5 ft for up to 500 soldiers, and tenfold for each tenfold more."
)
COMMAND = _book(
    "battle.command",
    "A player commands if the king is there, or if no king is; otherwise the GM does.",
)
GENERAL = _house("battle.general", "A general gives the units he leads +1 AC per 5 levels begun.")
INITIATIVE = _house("battle.initiative", "The side with the higher d20 acts first in every round.")
ROUND = _house(
    "battle.round", "Each unit has a move and an action, and carries over feet on a coarse map."
)
FORMATION = _book(
    "battle.formation", "Tight formation trades attack for AC, and loose trades AC for attack."
)
SPLIT = _book("battle.split", "A unit of soldiers may be split.")
ATTACK = _house(
    "battle.attack", "A unit hits if d20 and its bonuses reach the AC; a 1 misses and a 20 hits."
)
DAMAGE = _book(
    "battle.damage",
    "A unit's die is a fifth of its number, with a tenth of it for each step of size; "
    "each point kills a soldier.",
)
SNEAK = _book(
    "battle.sneak",
    "A unit under cover may hide until an enemy finds it, and strikes from there at +4 and +10%.",
)
TERROR = _book(
    "battle.morale",
    "A round costs 6 morale, or 4 with a general and 2 with a king; as an option, a death costs 2.",
)
LOSSES = _book("battle.losses", "Each unit that falls costs its army 2 morale.")
INTIMIDATION = _book(
    "battle.intimidation",
    "For a whole round, an army may roll its headcount against the enemy's, to cow it.",
)
COWED = _book("battle.cowed", "An army that is cowed loses 10 morale.")
ROUT = _book("battle.rout", "An army whose morale falls to -76 flees the battle.")
WITHDRAWAL = _house("battle.withdrawal", "An army that runs for two rounds has left the field.")
BATTLE_END = _house(
    "battle.end",
    "A side that is destroyed, routs or leaves has lost; of two that break together, "
    "the one with less morale, or else fewer soldiers.",
)

# What a report leaves out of a battle that it tells from end to end.
MINUTIAE = (INITIATIVE, ROUND, ATTACK, DAMAGE, TERROR, INTIMIDATION)
