"""Whatever is typed or pasted, a command ends with an answer: no traceback, hang or runaway."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.faults.fuzzing import mangle, mangled_text, rounds, survives
from tests.support import CASES, ROOT, case

SAMPLES = sorted(path.parent for path in (ROOT / "campaigns").glob("*/campaign.toml"))


def uncommented(path):
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith("#"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_set_ups_and_posts(sh, sample):
    shutil.copytree(sample, "sample")
    set_up = Path("sample/campaign.toml")
    sh("new", set_up, "--seed", "tests")
    original = uncommented(set_up)
    for seed in rounds(3):
        set_up.write_text(mangled_text(Random(seed), original), encoding="utf-8")
        if survives("new", str(set_up), "--seed=x", "-l", f"{seed}.db", case=seed) == 0:
            survives("resolve", "--defaults", "-l", f"{seed}.db", case=seed)

    posts = sorted(path for path in sample.glob("turns/*/*.txt") if path.stem != "gm")
    for seed in rounds(4 if posts else 0):
        random = Random(seed)
        post = random.choice(posts)
        text = mangled_text(random, random.choice(uncommented(post).strip().splitlines()) + "\n")
        if survives("submit", post.stem, "-", stdin=text, case=f"{text!r:.200}") == 0:
            survives("resolve", "--preview", case=f"{text!r:.200}")
    assert sh.json("verify")["ok"]


def test_forum_markup(ford):
    posts = [each["typed"] for each in case("posts.json")]
    statuses = set()
    for seed in rounds(60):
        random = Random(seed)
        text = mangled_text(random, random.choice(posts) + "\n")
        saved = text.encode(random.choice(["utf-8", "utf-16", "cp1252"]), errors="replace")
        cut = saved[: random.choice([len(saved), random.randrange(len(saved) + 1)])]
        statuses.add(survives("check", "avalon", "-", stdin=cut, case=f"{cut!r:.200}"))
    assert statuses == {0, 1}


def test_dice(ford):
    expressions = [each["expression"] for each in case("dice-expressions.json")]
    statuses = set()
    for seed in rounds(60):
        random = Random(seed)
        typed = mangled_text(random, random.choice(expressions).replace("d", " d ")).replace(
            " ", ""
        )
        statuses.add(survives("roll", "--for", "Omens", "--", typed))
    assert statuses == {0, 1}
    assert ford.json("verify")["complete"]


def test_battle_files(sh):
    for seed in rounds(25):
        text = mangled_text(Random(seed), uncommented(CASES / "plain.toml"))
        survives("odds", "-", stdin=text, case=seed)


def test_answers_files(sh, exports):
    [question] = sh.json("status")["questions"]
    decrees = '["adjust Brim wealth by -3", "test Brim 2d6 against 7 then tell Brim It is so."]'
    form = f'[{question["id"]}]\nanswer = "Done."\nwhy = "Cheap"\ndo = {decrees}\n'
    sh("rule answers -", stdin=form)
    for seed in rounds(25):
        text = mangled_text(Random(seed), form)
        if survives("rule", "answers", "-", stdin=text, case=f"{text!r:.300}") == 0:
            survives("resolve", "--preview", case=f"{text!r:.300}")
    assert sh.json("verify")["complete"]


def test_exports_that_are_garbled(exports):
    for seed in rounds(30):
        random = Random(seed)
        lines = exports["gm"].splitlines()
        at = random.choice([0, random.randrange(len(lines)), len(lines) - 1])
        if random.random() < 0.5:
            lines[at] = mangled_text(random, lines[at])
        else:
            mangle(random, record := json.loads(lines[at]), ["avalon"])
            lines[at] = json.dumps(record, separators=(",", ":"))
        for command in (("verify", "-"), ("status", "-l", "-"), ("restore", "-", "-l", "new.db")):
            survives(*command, stdin="\n".join(lines), case=seed)
        Path("new.db").unlink(missing_ok=True)


def test_numbers_in_a_table_that_a_loop_would_count_up_to(ford):
    assert "3660" in ford.refused("rule option march.days 1000000000 --why Slow")
    ford("rule option exchange.damage 1000000000 --why Deadly")
    battle = uncommented(CASES / "plain.toml").replace("Adam", "Avalon").replace("Bill", "Brim")
    assert survives("battle", "-", stdin=battle) == 0
