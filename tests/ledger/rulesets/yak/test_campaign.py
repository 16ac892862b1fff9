"""yak by itself: treasuries, armies, marches, supply and forts."""

import pytest

from ledger.core.base.errors import Refused
from ledger.core.events import outcomes, record
from ledger.core.events.envelope import visible
from ledger.rulesets.yak.campaign.forces import Army, Walls
from ledger.rulesets.yak.campaign.realm import Place
from tests.ledger.rulesets.yak.support import armies, told
from tests.support import Table

WAR = "declare war on Bill\n"
DRAWS = {"chase/adam": 6, "/adam": 1, "/bill": 1}


def realm(
    adam="3 infantry", bill="2 infantry", bill_at="Billton", more="", fog=False, adam_keys=""
):
    """Adamant, the Ford and Billton lie on one road, 40 days apart; the Moor is a dead end."""
    return Table(f"""
        name = "The Road"
        rules = ["yak"]
        fog = {str(fog).lower()}
        {more}
        [places]
        Adamant = {{ owner = "Adam", settlement = "capital", roads = {{ Ford = 40 }} }}
        Ford = {{ terrain = "plains", roads = {{ Billton = 40, Moor = 60 }} }}
        Billton = {{ owner = "Bill", settlement = "town" }}
        Moor = {{ owner = "Bill" }}
        [kingdoms.Adam]
        treasury = 20
        resources = ["horses"]
        armies = [{{ name = "Red Host", units = "{adam}" }}]
        {adam_keys}
        [kingdoms.Bill]
        treasury = 20
        armies = [{{ name = "Blue Host", units = "{bill}", at = "{bill_at}" }}]
    """)


def owner(table, place):
    return table.game.world.get(Place, f"place-{place}").owner


def strengths(judged):
    return [{b.kingdom: b.strength for b in e.blows} for e in judged.facts(outcomes.Exchanged)]


class TestRaising:
    def test_recruits_are_paid_for_at_once_and_join_after_a_season(self):
        table = realm()
        turn = table.turn(adam="recruit 2 heavy cavalry and a siege weapon for Red Host")
        assert turn.postings("adam", "treasury") == [("yak.base-unit-cost", -11)]
        units = "3 infantry units, 2 heavy cavalry units and 1 siege weapon"
        assert armies(table, "adam") == {"Red Host": ("adamant", units)}

    @pytest.mark.parametrize(
        ("order", "rule", "why"),
        [
            ("recruit heavy-3", "yak.prices", "It needs Iron and Arms"),
            ("recruit 21 infantry", "yak.base-unit-cost", "It takes 21 Treasury"),
            ("recruit infantry at Billton", "yak.base-unit-cost", "no settlement at Billton"),
            ("disband 4 infantry from Red Host", "yak.armies", "it has 3 infantry units"),
            ("march Rad Host to Ford", "yak.armies", "did you mean Red Host?"),
            ("march Red Host to Adamant", "yak.march", "already"),
            ("equip infantry in Red Host as infantry", "yak.prices", "is no upgrade"),
            ("raid Bill with Red Host", "yak.engagement", "not at war"),
            ("assign Alan to Red Host", "yak.generals", "no general 'Alan'"),
            ("repair Adamant", "yak.siege.repair", "no breached fort"),
            ("fortify Ford", "yak.siege.fortify", "does not belong"),
            ("flank with infantry", "yak.battle-plan", "in no open battle"),
        ],
    )
    def test_an_order_that_cannot_be_carried_out_tells_its_sender_why(self, order, rule, why):
        table = realm()
        turn = table.turn(adam=order)
        assert (turn.failures, why in told(turn, "adam")) == ([("adam", rule)], True)
        assert why not in told(turn, "bill")
        assert table["adam"]["treasury"] == 20

    def test_a_resource_comes_and_goes_by_decree(self):
        table = realm()
        table.decree("endow Adam with iron")
        table.decree("deprive Adam of horses")
        assert len(table.turn(adam="recruit heavy-2\nrecruit cavalry").failures) == 1
        assert table["adam"]["treasury"] == 17

    def test_equipping_costs_the_difference(self):
        table = realm("2 heavy")
        table.turn(adam="equip 1 heavy in Red Host as cavalry scout")
        assert armies(table, "adam")["Red Host"][1] == "1 heavy unit and 1 heavy cavalry scout unit"
        assert table["adam"]["treasury"] == 17.5

    def test_an_army_can_be_formed_and_sent_off_in_one_post(self):
        table = realm("2 infantry, 2 cavalry")
        table.turn(
            adam="form Outriders with all cavalry from Red Host\nmarch the Outriders to Ford"
        )
        assert armies(table, "adam") == {
            "Red Host": ("adamant", "2 infantry units"),
            "Outriders": ("ford", "2 cavalry units"),
        }

    def test_income_comes_each_season_and_upkeep_once_a_year(self):
        table = realm("2 cavalry, archer", adam_keys="income = 2")
        purses = [(table.turn(), table["adam"]["treasury"])[1] for _ in range(5)]
        assert purses == [22, 24, 26, 20.5, 22.5]
        assert table.scope.date(5) == "spring of year 2"

    def test_the_dearest_desert_when_the_upkeep_cannot_be_paid(self):
        table = realm("2 infantry, 2 cavalry")
        table.adjust("adam", treasury=-14)
        for _ in range(4):
            table.turn()
        assert armies(table, "adam")["Red Host"][1] == "2 infantry units and 1 cavalry unit"
        assert table["adam"]["treasury"] == 1

    def test_wounds_heal_with_the_season(self):
        table = realm("wounded cavalry")
        table.turn()
        assert armies(table, "adam")["Red Host"][1] == "1 cavalry unit"


class TestMarching:
    def test_a_long_march_goes_on_from_turn_to_turn(self):
        table = realm()
        first = table.turn(adam="march Red Host to Moor")
        assert "reaches Ford on day 40. It is 10 days short of Moor." in told(first, "adam")
        assert "reaches Moor on day 10." in told(table.turn(), "adam")
        assert owner(table, "moor") == "bill"

    def test_an_army_that_halts_goes_no_further(self):
        table = realm()
        table.turn(adam="march Red Host to Moor")  # 100 days, and a turn has 90
        assert "Red Host halts at Ford." in told(table.turn(adam="halt Red Host"), "adam")
        table.turn()
        assert armies(table, "adam")["Red Host"][0] == "ford"

    def test_undefended_land_falls_in_war(self):
        table = realm()
        table.turn(adam=WAR + "march Red Host to Moor")
        table.turn()
        assert owner(table, "moor") == "adam"

    def test_an_enemy_on_the_way_halts_the_march_and_defends_its_ground(self):
        table = realm(bill="2 archers", bill_at="Ford")
        turn = table.turn(adam=WAR + "march Red Host to Billton")
        assert [opened.name for opened in turn.facts(outcomes.BattleOpened)] == ["Ford"]
        assert strengths(turn)[0] == {"adam": 3, "bill": 4}

    def test_a_victor_is_told_that_its_march_is_over(self):
        turn = realm("30 heavy", "infantry", "Ford").turn(adam=WAR + "march Red Host to Billton")
        assert "It is no longer bound for Billton." in told(turn, "adam")

    @pytest.mark.parametrize(
        ("rolls", "first"), [((4, 3), {"adam": 4, "bill": 2}), ((3, 4), {"adam": 2, "bill": 4})]
    )
    def test_speed_decides_who_has_the_ground_first(self, rolls, first):
        dice = {"red-host/speed": rolls[0], "blue-host/speed": rolls[1]}
        posts = {"adam": WAR + "march Red Host to Ford", "bill": "march Blue Host to Ford"}
        assert strengths(realm("2 archers", "2 archers").turn(dice=dice, **posts))[0] == first

    @pytest.mark.parametrize(("roll", "caught"), [(3, True), (2, False)])
    def test_a_chase_with_cavalry_and_scouts_pins_a_slower_quarry(self, roll, caught):
        table = realm("cavalry, cavalry scout", bill_at="Ford")
        dice = {"red-host/speed": roll, "blue-host/speed": 4}
        table.turn(adam=WAR)
        turn = table.turn(
            dice=dice, adam="chase Bill with Red Host", bill="march Blue Host to Billton"
        )
        assert bool(turn.facts(outcomes.BattleOpened)) == caught

    def test_one_general_may_lead_the_march_and_another_the_battle(self):
        staff = """generals = [{ name = "Alan", logistics = 2, army = "Red Host" },
            { name = "Bea", offensive-strategy = 1, army = "Red Host" }]"""
        posts = {"adam": WAR + "march Red Host to Ford\n", "bill": "march Blue Host to Ford"}
        dice = {"red-host/speed": 1, "blue-host/speed": 6}
        turn = realm("10 infantry", adam_keys=staff).turn(dice=dice, **posts)
        assert turn.facts(outcomes.Rolled, "adam")[0].expression == "d6+2"
        assert strengths(turn)[0]["adam"] == 11
        posts["adam"] += "assign Alan to Red Host for battle\nassign Bea to Red Host for the march"
        turn = realm("10 infantry", adam_keys=staff).turn(dice=dice, **posts)
        assert turn.facts(outcomes.Rolled, "adam")[0].expression == "d6"
        assert strengths(turn)[0]["adam"] == 10

    @pytest.mark.parametrize(("order", "strength"), [("detach", 21), ("subordinate", 24)])
    def test_a_second_army_fights_as_a_wing_and_takes_its_own_losses_home(self, order, strength):
        table = realm("20 infantry", bill="9 heavy", bill_at="Ford")
        for name, tier in (("Alan", 2), ("Bea", 0)):
            table.decree(f"commission {name} for Adam with offensive strategy {tier}")
        turn = table.turn(
            adam=WAR
            + f"""form Wing with 15 infantry from Red Host
            assign Alan to Red Host
            assign Bea to Wing
            {order} Wing
            plan Red Host: flee with 19 units left
            march Red Host to Ford
            march Wing to Ford""",
            dice={"chase/adam": 6, "chase/bill": 1, "1/adam": 1, "1/bill": 9},
        )
        assert strengths(turn)[0] == {"adam": strength, "bill": 18}
        left = sorted(sum(s.count for s in army.stacks) for army in table["adam"].all(Army))
        assert (sum(left), left[1] >= 14) == (19, True)
        assert {at for at, _ in armies(table, "adam").values()} == {"adamant"}


class TestLyingInWait:
    PLAN = "plan {}: lie in wait with all scouts\n"

    def test_it_needs_home_ground_or_to_be_first(self):
        table = realm("2 infantry, scout", "2 infantry, scout", bill_at="Ford")
        adam = WAR + self.PLAN.format("Red Host") + "march Red Host to Ford"
        turn = table.turn(adam=adam, bill=self.PLAN.format("Blue Host"), dice={"conceal/bill": 2})
        assert strengths(turn)[0] == {"adam": 3, "bill": 2}
        assert "cannot lie in wait" in told(turn, "adam")

    @pytest.mark.parametrize("fog", [False, True])
    def test_the_enemy_sees_the_same_campaign_with_or_without_the_hidden_units(self, fog):
        def seen(units):
            table = realm(bill=units, fog=fog, more='[options]\nbattles = "by-round"')
            adam = WAR + "scout with Red Host\nmarch Red Host to Billton"
            dice = {"conceal/bill": 6, "scouting": 6, "/adam": 1, "1/bill": 1}
            table.turn(adam=adam, bill=self.PLAN.format("Blue Host"), dice=dice)
            table.turn(dice=dice)
            events = [e for e in table.events if e.audience == ("public",) or "adam" in e.audience]
            return [(event.rule, event.fact) for event in events], table.seen_by("adam").chart()

        assert seen("2 infantry, 5 heavy scouts") == seen("2 infantry")

    @pytest.mark.parametrize("fog", [False, True])
    @pytest.mark.parametrize("planner", ["Owls", "Blue Host"])
    def test_no_banner_scout_or_muster_tells_of_a_whole_army_in_wait(self, planner, fog):
        by_round = '[options]\nbattles = "by-round"'
        table = realm(bill="2 infantry, 3 scouts", bill_at="Ford", fog=fog, more=by_round)
        table.decree("commission Bea for Bill with tactics 1")
        table.decree("command Bill assign Bea to Blue Host")
        bill = "form Owls with all scouts from Blue Host\n" + self.PLAN.format(planner)
        bill += "assign Bea to Owls\n" * (planner == "Owls")
        table.turn(bill=bill)
        start = len(table.events)
        adam = WAR + "scout with Red Host\nmarch Red Host to Ford"
        table.turn(adam=adam, dice={"scouting": 6})
        facts = [event.fact for event in visible(table.events[start:], "adam")]
        trap = facts, table.seen_by("adam").chart()
        assert "Owls" not in str(trap)
        assert "Blue Host is at Ford, with 2 infantry units." in str(trap)
        assert "Bill brings 2 infantry units, on the defensive" in str(trap)

    def test_a_wing_keeps_its_own_tactics_for_its_own_units(self):
        table = realm(bill="2 infantry, 3 scouts", bill_at="Ford")
        bill = """form Owls with 2 scouts from Blue Host
            plan Owls: lie in wait with all scouts
            plan Owls: ambush
            plan Owls: flee"""
        dice = {"conceal/bill": 6, "ambush/bill": 6}
        turn = table.turn(adam=WAR + "march Red Host to Ford", bill=bill, dice=dice)
        assert strengths(turn)[0] == {"adam": 3, "bill": 6}  # 3 in the line, and 2 x 1.5
        assert "Owls is a wing, so its stance, flight" in told(turn, "bill")

    @pytest.mark.parametrize(("roll", "counts"), [(3, True), (2, False)])
    def test_scouts_add_one_between_them_to_finding_armies(self, roll, counts):
        turn = realm("2 scouts").turn(adam="scout with Red Host", dice={"scouting": roll})
        assert ("Blue Host is at Billton, with 2 infantry units" in told(turn, "adam")) == counts


class TestSupply:
    def test_it_is_never_rolled_while_the_line_is_secure(self):
        assert not realm().turn(adam=WAR + "march Red Host to Ford").facts(outcomes.Rolled)

    def test_a_besieged_army_starves_by_the_week_once_its_stores_are_gone(self):
        table = realm(bill="20 infantry")
        first = table.turn(adam=WAR + "besiege Billton with Red Host", dice={"supply": 4})
        assert not first.facts(outcomes.BattleOpened)
        assert "It can last 28 days" in told(first, "bill")
        table.turn()  # 62 days past its supply are 8 whole weeks
        assert armies(table, "bill")["Blue Host"][1] == "12 infantry units"
        assert "Supplies reach Blue Host again" in told(table.turn(adam="march Red Host to Ford"))

    @pytest.mark.parametrize(
        "post", [{"adam": "assault with Red Host"}, {"bill": "engage with Blue Host"}]
    )
    def test_either_side_may_turn_a_siege_into_a_battle(self, post):
        table = realm()
        table.turn(adam=WAR + "besiege Billton with Red Host")
        assert table.turn(**post).facts(outcomes.BattleOpened)

    def test_a_fort_with_no_settlement_can_be_starved_out_too(self):
        table = realm(bill_at="Moor")
        table.decree("wall Moor for Bill")
        table.decree("race Adam Red Host against 1 to Moor", rolled=(1,))
        turn = table.turn(adam=WAR + "besiege Moor with Red Host")
        assert not turn.facts(outcomes.BattleOpened)
        assert "The supply line of Blue Host is cut by the siege." in told(turn, "bill")

    def test_units_do_not_escape_hunger_by_forming_a_new_army(self):
        table = realm("20 infantry")
        table.decree("cut off Adam Red Host", rolled=(6,))
        table.turn(adam="form Rest with all from Red Host")  # 48 days past its 42 are 6 weeks
        assert armies(table, "adam") == {"Rest": ("adamant", "14 infantry units")}

    def test_an_army_across_the_only_road_blocks_the_line(self):
        turn = realm(bill_at="Moor").turn(adam=WAR + "march Red Host to Ford")
        assert "The supply line of Blue Host is blocked." in told(turn, "bill")

    def test_a_raid_cuts_the_line_of_an_army_next_door(self):
        turn = realm("2 cavalry", "2 cavalry", "Ford").turn(
            adam=WAR + "raid Bill with Red Host", dice={"supply": 4}
        )
        assert "is raided. It can last 21 days" in told(turn, "bill")

    def test_a_laden_fleet_that_rolls_one_lasts_ten_days(self):
        table = realm()
        table.decree("fleet Adam Red Host of 3 ships")
        assert "It can last 10 days" in told(table.decree("cut off Adam Red Host", rolled=(1,)))
        table.decree("resupply Adam Red Host")
        table.turn()
        assert armies(table, "adam")["Red Host"][1] == "3 infantry units"

    @pytest.mark.parametrize(("roll", "left"), [(5, "3 infantry units"), (3, "1 infantry unit")])
    def test_a_hazard_deals_what_the_roll_falls_short_by(self, roll, left):
        table = realm()
        table.decree("hazard Adam Red Host against 5", rolled=(roll,))
        assert armies(table, "adam")["Red Host"][1] == left

    @pytest.mark.parametrize(("roll", "at"), [(5, "moor"), (4, "adamant")])
    def test_siege_weapons_slow_a_race_against_a_deadline(self, roll, at):
        table = realm("infantry, siege weapon")
        table.decree("race Adam Red Host against 4 to Moor", rolled=(roll,))
        assert armies(table, "adam")["Red Host"][0] == at


class TestForts:
    ASSAULT = WAR + "march Red Host to Billton\nplan Red Host: flee from round {}"

    def test_walls_that_stood_are_whole_by_the_next_battle(self):
        table = realm("infantry, 4 siege weapons")
        assert "down to 1 hit point" in told(table.turn(adam=self.ASSAULT.format(2), dice=DRAWS))
        assert "with 5 hit points" in told(table.turn(adam="march Red Host to Billton", dice=DRAWS))

    def test_a_breach_lasts_until_a_season_of_repair(self):
        table = realm("infantry, 5 siege weapons")
        table.turn(adam=self.ASSAULT.format(2), dice=DRAWS)
        again = {"adam": "march Red Host to Billton", "dice": DRAWS}
        assert strengths(table.turn(bill="repair Billton", **again))[0]["bill"] == 2
        assert strengths(table.turn(**again))[0]["bill"] == 4

    def test_the_gm_names_the_price_and_time_of_a_new_fort(self):
        table = realm()
        answers = {"t1-bill-fort-seasons-moor": "2", "t1-bill-fort-cost-moor": "7"}
        assert set(table.turn(bill="fortify Moor with 2").questions) == set(answers)
        table.turn(answers, bill="fortify Moor with 2")
        assert (table["bill"]["treasury"], table["bill"].all(Walls)) == (13, [])
        table.turn()
        assert [(walls.at, walls.bonus) for walls in table["bill"].all(Walls)] == [("moor", 2)]

    def test_a_town_with_no_army_has_a_militia_and_falls_with_its_fort(self):
        table = realm("30 heavy", bill_at="Moor")
        table.decree("wall Billton for Bill with 2")
        turn = table.turn(adam=WAR + "march Red Host to Billton")
        assert strengths(turn)[0] == {"adam": 60, "bill": 6}
        assert (owner(table, "billton"), len(table["adam"].all(Walls))) == ("adam", 1)


def test_the_gm_commands_an_npc():
    table = realm(more='npcs = ["Wildfolk"]')
    table.decree("muster 2 berserkers for Wildfolk at Moor as Horde")
    table.decree("command Wildfolk march Horde to Ford")
    table.turn()
    assert armies(table, "wildfolk") == {"Horde": ("ford", "2 berserker units")}


def test_an_heir_takes_the_armies_and_the_land():
    table = realm()
    table.act(record.Ruled("GM", "a test", record.Retire("bill", "adam")))
    assert (armies(table, "bill"), owner(table, "billton")) == ({}, "adam")
    assert armies(table, "adam")["Blue Host"] == ("billton", "2 infantry units")


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"bill_at": "Fjord"}, "did you mean Ford?"),
        ({"adam": "2 dragons"}, "no unit or upgrade 'dragons'"),
        ({"adam_keys": 'generals = [{ name = "Alan", army = "Red Hots" }]'}, "mean Red Host?"),
        ({"adam_keys": 'forts = [{ at = "Moor" }]'}, "Moor does not belong to Adam"),
    ],
)
def test_a_wrong_set_up_is_refused(keys, says):
    with pytest.raises(Refused) as refusal:
        realm(**keys)
    assert says in str(refusal.value)
