"""The calculators."""

OMENS = """night-change anti-torch truth croaking listening stone-ink spawn twin prowling-swamp
    frost coiling-paths hunger returning blossoming call phoenix tree sleeping-gate banquet
    day-change""".split()  # noqa: SIM905


def test_calculators(sh):
    assert [sh.json(f"calc kingdoms omen roll={n}")["name"] for n in range(1, 21)] == OMENS
    assert sh.json("calc kingdoms biome roll=5 found=0")["name"] == "wild-grass"
    assert sh.json("calc kingdoms biome roll=12 found=10")["name"] == "frozen-isolation"
    assert "d10, which cannot show 11" in sh.refused("calc kingdoms biome roll=11 found=9")
    assert "d20, which cannot show 0" in sh.refused("calc kingdoms omen roll=0")
