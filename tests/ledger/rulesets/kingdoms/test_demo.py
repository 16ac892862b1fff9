"""The sample campaign."""


def test_the_demo_has_a_sea_crossing_an_omen_and_a_skip_of_years(sh):
    sh("demo kingdoms")
    assert sh.json("status")["turn"] == 6
    rules = {entry["rule"].removeprefix("kingdoms.") for entry in sh.json("log")}
    assert rules >= {"sea.visit", "sea.landfall", "omen.tree", "mapping.roll", "war.roll"}
    assert "Years, to day 1 of Blaze, year 16" in sh("report --turn 4")
