"""Every order and decree. Each is a class, in the chapter that it belongs to."""

from ledger.core.rulebook.actions import forms
from ledger.rulesets.yak.armies.generals import Assign, Commission, Detach, Subordinate
from ledger.rulesets.yak.armies.organising import Disband, PlanBattles, Transfer
from ledger.rulesets.yak.armies.recruiting import Equip, Muster, Recruit
from ledger.rulesets.yak.armies.resources import Deprive, Endow
from ledger.rulesets.yak.battle import manoeuvres
from ledger.rulesets.yak.forts.walls import Wall
from ledger.rulesets.yak.forts.works import Fortify, Repair
from ledger.rulesets.yak.gm.decrees import Command
from ledger.rulesets.yak.logistics.errands import Besiege, Chase, Engage, Halt, March, Raid
from ledger.rulesets.yak.logistics.fleets import Fleet
from ledger.rulesets.yak.logistics.hardship import Hazard
from ledger.rulesets.yak.logistics.marches import Race
from ledger.rulesets.yak.logistics.scouting import Scout
from ledger.rulesets.yak.logistics.supply import CutOff, Resupply

ORDERS = forms(
    Recruit,
    Equip,
    Disband,
    Transfer,
    March,
    Besiege,
    Chase,
    Raid,
    Engage,
    Halt,
    Scout,
    PlanBattles,
    Assign,
    Subordinate,
    Detach,
    Fortify,
    Repair,
)

BATTLE_ORDERS = forms(
    manoeuvres.Attack,
    manoeuvres.Defend,
    manoeuvres.Sally,
    manoeuvres.Guard,
    manoeuvres.Rejoin,
    manoeuvres.Split,
    manoeuvres.Flank,
    manoeuvres.Conceal,
    manoeuvres.LieInWait,
    manoeuvres.Reveal,
    manoeuvres.Hunt,
    manoeuvres.Ambush,
    manoeuvres.Hold,
    manoeuvres.Flee,
    manoeuvres.Stand,
    manoeuvres.Lose,
    manoeuvres.Lead,
)

DECREES = forms(
    Muster, Command, Commission, Endow, Deprive, Wall, Fleet, CutOff, Resupply, Race, Hazard
)
