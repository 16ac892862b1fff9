"""Every order and decree, as the reference lists them. Each is a class in its chapter."""

from ledger.core.rulebook.actions import forms
from ledger.rulesets.fko.battle import orders as battle
from ledger.rulesets.fko.culture import achievements, manna, traits
from ledger.rulesets.fko.economy import investment, policies, trade
from ledger.rulesets.fko.espionage import captives, missions
from ledger.rulesets.fko.kings import adventures, court, succession, training
from ledger.rulesets.fko.land import deposits, expansion, quest, settlers, sight, works
from ledger.rulesets.fko.magic import spells, wizards
from ledger.rulesets.fko.military import designing, recruiting, regrouping
from ledger.rulesets.fko.random_events import boons, happenings, prizes, riots
from ledger.rulesets.fko.science import funding
from ledger.rulesets.fko.war import encounters, errands, sieges, upkeep

ORDERS = forms(
    policies.Split,
    policies.SplitCulture,
    policies.KeepHappiness,
    policies.StoreFood,
    policies.Protect,
    policies.Donate,
    policies.JoinHunts,
    policies.DeclineHunts,
    traits.Pick,
    traits.Swap,
    works.Build,
    expansion.BuyCapacity,
    expansion.Annex,
    funding.Research,
    investment.Invest,
    achievements.Achieve,
    manna.Pray,
    trade.Buy,
    trade.Sell,
    sight.Explore,
    settlers.RaiseSettlers,
    settlers.SendSettlers,
    settlers.Found,
    settlers.EmbarkSettlers,
    settlers.RecallSettlers,
    riots.Quell,
    prizes.ExchangeTrophies,
    prizes.Redeem,
    missions.Spy,
    missions.Steal,
    missions.Sabotage,
    missions.Incite,
    missions.Assassinate,
    captives.FreeSpy,
    captives.ExecuteSpy,
    designing.DrawUp,
    recruiting.Recruit,
    wizards.Train,
    spells.Devise,
    regrouping.Transfer,
    regrouping.Merge,
    regrouping.Disband,
    errands.March,
    errands.Halt,
    errands.Land,
    errands.SetPlan,
    sieges.Raze,
    sieges.Batter,
    training.Improve,
    training.Learn,
    training.Mount,
    training.Follow,
    court.JoinArmy,
    court.GoHome,
    succession.Crown,
    court.Appoint,
    court.Dismiss,
    succession.ReturnBody,
)

BATTLE_ORDERS = forms(
    battle.Move,
    battle.Strike,
    battle.TakeStand,
    battle.Reform,
    battle.Split,
    battle.Cast,
    battle.Intimidate,
    battle.Withdraw,
)

DECREES = forms(
    boons.Bless,
    boons.Lift,
    quest.Empower,
    quest.AwardSeed,
    quest.HideSeed,
    expansion.Grant,
    sight.Reveal,
    deposits.Deposit,
    deposits.Deplete,
    works.Ruin,
    funding.Teach,
    happenings.Foretell,
    riots.Calm,
    trade.SetAttitude,
    trade.SetPrice,
    encounters.SetField,
    recruiting.Muster,
    errands.Dispatch,
    encounters.Unleash,
    battle.Command,
    upkeep.Cull,
    upkeep.Hearten,
    upkeep.Dishearten,
    adventures.AwardTriumph,
    adventures.AwardExperience,
    adventures.AwardDiplomacy,
    adventures.Equip,
    adventures.Slay,
)
