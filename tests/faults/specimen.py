"""A short campaign that holds nearly every kind of event, and the commands that read it."""

import json
import re
from pathlib import Path

from tests.faults.fuzzing import mangle, survives
from tests.support import CASES, Shell
from tests.tampering import forge

CORROW = """
attributes = {stability=3, economy=4, negotiation=3, military=2, intrigue=2, religion=2}
squares = ["G6", "H6"]
capital = { name = "Corrow", at = "H6" }
"""


def play():
    """Into campaign.db, which is left waiting for the answer to a question."""
    sh = Shell()
    sh.found()
    sh("rule deadline 2099-01-10 18:00 Europe/Paris --every 7")
    sh.post("avalon", "claim D2\nluck salt\nsecret attempt bribe the ferryman")
    sh.post("brim", "every turn raise 1 troops\ngive 1 wealth to Avalon")
    sh("resolve", status=3)
    sh.post("brim", "raise 2 troops")
    sh("rule admit brim --why 'The forum was down'")
    [question] = sh.json("status")["questions"]
    sh("rule answer", question["id"], "Done.", "--why", "Cheap", "--do", "tell Brim He is bought.")
    sh("roll 2d6 --for Floods --key floods")
    sh("resolve")
    Path("battle.toml").write_text(
        (CASES / "plain.toml").read_text().replace("Adam", "Avalon").replace("Bill", "Brim")
    )
    sh("battle battle.toml --rolled 4,5,41,42")
    sh("rule end-battle 'The Plain' --winner Brim --why Night")
    sh("join Corrow --from -", stdin=CORROW)
    sh("rule misfiled", sh.post("corrow", "pass"))
    sh("rule option flat-tax 6 --why Voted")
    sh("rule adjust brim wealth --by 50 --why Tolls")
    sh("rule undo")
    sh("rule test Brim d20 against 9 --why Riots")
    sh("dispute open 'calls for 2d6' 'Too high' --by Brim --turn 1")
    changes = "--orders Avalon=- --die turn/1/free/1#0=2 --defaults"
    sh(f"replay 1 {changes} --adopt --settles Brim --why Missed", stdin="claim C3")
    sh("replay 1 --insert 'adjust Brim wealth by 1' --compensate --why Owed")
    sh("pause Corrow --why Away")
    sh("resolve --defaults")
    sh("rule note 'Snow falls.'")
    sh.post("avalon", "attempt dredge the ford")
    sh("resolve", status=3)
    return {viewer: sh("export - --as", viewer) for viewer in ("gm", "public", "avalon")}


def events_of(export):
    return [record for record in map(json.loads, export.splitlines()) if "fact" in record]


def forge_at_random(random, export, path):
    """Alter one event and mend every hash. Returns the event as it was, and what was done."""
    kinds = {}
    for event in events_of(export):
        kinds.setdefault((event["topic"], event["fact"].get("act", {}).get("kind")), []).append(
            event
        )
    target = random.choice(random.choice(list(kinds.values())))
    neighbours, done = re.findall(r':"([\w/-]{1,30})"', export), []

    def edit(event):
        if event["id"] != target["id"]:
            return True
        if random.random() < 0.05:
            return False
        key = random.choice(["stream", "turn", "step", "branch", "rule", "causes", "id"])
        part = {key: event[key]} if random.random() < 0.2 else event["fact"]
        done.append(mangle(random, part, neighbours))
        event.update(part if part is not event["fact"] else {})
        return isinstance(event["fact"].get("receipts", {}), dict)

    path.write_text(export, encoding="utf-8")
    forge(path, edit)
    return target, f"{target['topic']}: {done or 'dropped'}"


def readings(event):
    """Each command that reads a record, pointed at one event."""
    kingdom = event["stream"].partition("kingdom/")[2] or "brim"
    return [
        ("verify",),
        ("status",),
        ("show", kingdom),
        ("report", "--turn", str(event["turn"])),
        ("replay", str(event["turn"])),
        ("why", event["id"]),
        ("why", kingdom, "wealth"),
        ("rulings",),
        ("log",),
        ("rolls",),
        ("publish", "site", "--as", "public"),
    ]


def read_every_way(file, event, case):
    return [survives(*command, "-l", file, case=case) for command in readings(event)]
