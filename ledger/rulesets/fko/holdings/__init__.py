"""Everything that a kingdom, the world or a battle can hold, as it is stored."""

from ledger.rulesets.fko.holdings import battle, land, magic, realm, war

KINDS = (
    *(realm.People, realm.Conspirer, realm.Seed, realm.Policy),
    *(land.City, land.Domain, land.Works, land.Settler),
    *(realm.Study, realm.Achievement, realm.Boon, realm.Prayer),
    *(realm.Riot, realm.Omen, realm.Lair, realm.Captive),
    *(land.Map, land.Ground, land.Explored, realm.Power),
    *(war.King, war.Cohort, war.Army, war.Errand, war.Siege, war.Arrears),
    *(war.Design, war.Allowance, war.Banner, war.Forecast),
    magic.Spell,
    *battle.BATTLE_KINDS,
)
