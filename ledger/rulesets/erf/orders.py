"""Every order that a side can give."""

from ledger.rulesets.erf import cities, economy, growth, marching, production
from ledger.rulesets.erf.actions import forms
from ledger.rulesets.erf.magic import bends, harming, helping, making, minds, seeing
from ledger.rulesets.erf.war import attacks

ORDERS = forms(
    (
        *(marching.Move, attacks.Attack, attacks.Bombard, marching.Screen),
        *(production.Pop, production.PopCharacter, production.Cancel, marching.Disband),
        *(production.Draft, production.Knight, production.Scrap, cities.Build, cities.Found),
        *(growth.Train, growth.Assign, growth.NameHeir, growth.Abdicate, marching.Hand),
        *(production.Hire, production.HireCharacter, economy.Borrow, economy.Repay, economy.Cash),
        *(
            spell
            for part in (bends, seeing, harming, helping, making, minds)
            for spell in part.SPELLS
        ),
    )
)
