"""Checks the seals and the dice of a turnledger export, with the standard library alone.

    python check.py EXPORT [CHECKPOINT_OR_RECEIPT ...]

It follows docs/developers/format.md and shares no code with turnledger. It knows no game's rules,
so it cannot tell whether an outcome follows from the orders: `turnledger verify` does that.
"""

import hashlib
import hmac
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Wrong(Exception):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Wrong(otherwise)


def tagged(*items: str) -> str:
    parts = (item.encode() for item in items)
    return hashlib.sha256(b"".join(len(p).to_bytes(8, "big") + p for p in parts)).hexdigest()


def face(seed: str, luck: str, address: str, index: int, sides: int) -> int:
    key = hmac.digest(bytes.fromhex(seed), luck.encode(), "sha256")
    drawn = hmac.digest(key, f"{address}#{index}".encode(), "sha256")
    return (int.from_bytes(drawn, "big") * sides >> 256) + 1


def check_seals(lines: Iterable[str], seals: list[str]) -> Iterator[Json]:
    """Yields each event once its seal has been checked, and adds that seal to `seals`."""
    commit: list[tuple[str, Json]] = []
    for line in lines:
        item = json.loads(line)
        if item["topic"] != "commit.sealed/1":
            commit.append((line, item))
            continue
        number, previous = len(seals) + 1, seals[-1] if seals else ""
        listed = [text for part in item["parts"] for text in (part["audience"], part["digest"])]
        due = tagged("turnledger/seal/1", previous, str(number), item["at"], *listed)
        require(item["seal"] == due, f"commit {number}: its seal is not the hash of its parts")
        opened = {part["audience"]: part for part in item["parts"] if part.get("salt")}
        require("public" in opened, f"commit {number}: its public part is closed")
        require(listed.count("public") == 1, f"commit {number}: it has two public parts")
        for who, part in opened.items():
            share = (text for text, event in commit if who in event["audience"])
            digest = tagged("turnledger/digest/1", who, part["salt"], *share)
            require(digest == part["digest"], f"commit {number}: the events for {who} are changed")
        for _, event in commit:
            require(opened.keys() & event["audience"], f"event {event['id']} is under no seal")
            yield event
        seals.append(due)
        commit = []
    require(seals and not commit, "the file ends without a seal")


class Step:
    def __init__(self) -> None:
        self.commitments: dict[str, str] = {}
        self.seeds: dict[str, str] = {}
        self.pledges: dict[str, str] = {}
        self.luck: dict[str, str] = {}
        self.disclosed: list[tuple[str, str]] = []
        self.free: Counter[str] = Counter()
        self.free_luck: dict[str, str] = {}
        self.rolls: list[tuple[int, Json]] = []

    def read(self, event: Json) -> None:
        topic, fact = event["topic"], event["fact"]
        if topic == "step.opened/1":
            require(not self.commitments, "its seeds were committed twice")
            self.commitments = fact["commitments"]
        elif topic == "campaign.seated/1":
            self.commitments.setdefault(fact["seat"]["id"], fact["commitment"])
        elif topic == "step.seed-revealed/1":
            self.seeds[fact["owner"]] = fact["seed"]
        elif topic == "post.received/1":
            self.pledges[event["id"]] = fact["pledge"]
        elif topic == "post.disclosed/1":
            pledge = tagged("turnledger/pledge/1", fact["salt"], fact["part"])
            require(pledge == self.pledges.get(event["causes"][0]), "a post breaks its pledge")
            self.disclosed.append((fact["kingdom"], json.loads(fact["part"]).get("luck", "")))
        elif topic == "step.closed/1":
            self.luck = fact["luck"]
        elif topic == "dice.rolled/1":
            self.rolls.append((event["branch"], fact))
        elif topic.startswith("gm.") and (dice := fact.get("dice")):
            owner, number = dice["owner"], dice["number"]
            self.free[owner] += 1
            require(number == self.free[owner], f"the free rolls of {owner} have a gap")
            under = "" if owner == "public" else f"{owner}/"
            self.free_luck[f"/free/{under}{number}/"] = dice.get("luck", "")

    def check(self, dice: Counter[str]) -> None:
        for owner, seed in self.seeds.items():
            hashed = hashlib.sha256(bytes.fromhex(seed)).hexdigest()
            require(hashed == self.commitments.get(owner), f"the seed of {owner} was swapped")
        pledged = set(self.luck.items()) <= set(self.disclosed)
        require(pledged or not self.seeds, "a luck word is in no post")
        pooled = "\n".join(sorted(f"{kingdom}={word}" for kingdom, word in self.luck.items()))
        used = Counter((branch, roll["address"]) for branch, roll in self.rolls)
        for branch, roll in self.rolls:
            address, seed = roll["address"], self.seeds.get(roll["owner"], "")
            require(used[branch, address] == 1, f"{address} is used twice")
            if roll["source"] == "entered" or not seed:
                dice["entered" if roll["source"] == "entered" else "unrevealed"] += len(
                    roll["dice"]
                )
                continue
            luck = next((w for at, w in self.free_luck.items() if at in f"{address}/"), pooled)
            for index, die in enumerate(roll["dice"]):
                due = face(seed, luck, address, index, die["sides"])
                require(die["face"] == due, f"{address} shows {die['face']}, and should show {due}")
                dice["checked"] += 1


def check(path: str, *kept: str) -> str:
    data = Path(path).read_bytes()
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    header, *lines = filter(None, (line.strip(" \r") for line in text.split("\n")))
    require(json.loads(header)["format"] in (1, 2), "this is not an export of format 1 or 2")
    seals: list[str] = []
    steps: dict[tuple[int, int], Step] = {}
    dice: Counter[str] = Counter()
    for event in list(check_seals(lines, seals)):
        turn, number = event["fact"].get("at") or (event["turn"], event["step"])
        try:
            steps.setdefault((turn, number), Step()).read(event)
        except Wrong as fault:
            raise Wrong(f"turn {turn}: {fault}") from None
    lost = []
    for (turn, _), step in steps.items():
        lost += [
            f'\nTurn {turn}: the luck "{word}" of {kingdom} does not count.'
            for kingdom, word in step.disclosed
            if word and word != step.luck.get(kingdom)
        ]
        try:
            step.check(dice)
        except Wrong as fault:
            raise Wrong(f"turn {turn}: {fault}") from None
    for hash_ in kept:
        found = len(hash_) >= 16 and any(seal.startswith(hash_.lower()) for seal in seals)
        require(found, f"no commit has the seal {hash_}")
    return (
        f"Sound: {len(seals)} seals and {dice['checked']} dice. Not checked: {dice['entered']} "
        f"entered dice, {dice['unrevealed']} on seeds not revealed here, and the game's rules."
    ) + "".join(lost)


if __name__ == "__main__":
    try:
        print(check(*sys.argv[1:]) if sys.argv[1:] else __doc__)
    except Wrong as wrong:
        sys.exit(f"WRONG: {wrong}")
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        sys.exit(f"This cannot be read as an export: {error!r}")
