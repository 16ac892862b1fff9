import json
from contextlib import ExitStack
from pathlib import Path

import httpx

from tests.faults.processes import ready
from tests.projections.site.visiting import serving

WRITERS = [
    ("submit", "avalon", "post.txt"),
    ("order", "brim", "raise 1 troops"),
    ("resolve", "--turn", 1, "--defaults", "--yes"),
    ("rule", "adjust", "brim", "wealth", "--by", 4, "--why", "Tolls"),
    ("rule", "note", "Snow falls."),
    *(("roll", "d6", "--for", f"Omen {n}") for n in range(3)),
]


def test_eight_writers_land_in_one_chain_while_the_site_is_read_and_backups_are_made(ford):
    Path("post.txt").write_text("claim D2")
    backups = [("backup", f"copy-{n}.db") for n in range(2)]
    with ExitStack() as stack:
        url = stack.enter_context(serving())
        site = stack.enter_context(httpx.Client(base_url=url, timeout=120, trust_env=False))
        assert site.get("/").status_code == 200
        processes = [stack.enter_context(ready(*each, "--json")) for each in WRITERS + backups]
        for process in processes:
            process.go()
        exports = set()
        while not exports or any(process.running for process in processes):
            assert [site.get(path).status_code for path in ("/", "/audit/events")] == [200, 200]
            exports.add(site.get("/export.jsonl").content)
        endings = [process.ending() for process in processes]
        last = site.get("/export.jsonl").text

    assert [status for status, _ in endings] == [0] * len(processes), endings
    told = [json.loads(printed) for _, printed in endings]
    kept = [told[0]["receipt"], told[1]["receipt"], told[2]["checkpoint"]]
    kept += [backup["head"] for backup in told[len(WRITERS) :]]
    found = ford.json("verify", *(f"--expect={hash_}" for hash_ in kept))
    assert (found["ok"], found["commits"]) == (True, 1 + len(WRITERS))
    assert sorted(str(path) for path in Path().glob("campaign.db*")) in (
        ["campaign.db"],
        ["campaign.db", "campaign.db.lock"],
    )
    assert last == ford("export -")
    for export in exports:
        assert last.encode().startswith(export)
        assert ford.json("verify -", stdin=export)["ok"]
    for _, file in backups:
        assert ford.json("verify", file)["complete"]
