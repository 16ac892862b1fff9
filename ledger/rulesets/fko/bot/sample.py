"""A world for bots to play in."""

import json
from collections.abc import Sequence

from ledger.core.kit.bots import quoted

_PEOPLES = (
    ("human", "agricultural", "expansionistic"),
    ("dwarf", "industrial", "militaristic"),
    ("elf", "arcanistic", "artistic"),
    ("half-orc", "militaristic", "nationalistic"),
    ("goblin", "expansionistic", "scientific"),
    ("gnoll", "agricultural", "commercial"),
    ("satyr", "artistic", "religious"),
)
_SAMPLE = """[npcs."The Market"]
prices = { iron = 2, copper = 1, cultural-production = 5 }

[ships]
carrack = { price = 60, crew = 10, hold = 1100, hp = 40, speed = 40 }
"""


def sample(names: Sequence[str]) -> str:
    """A generated map, the races in turn, a market that nobody plays, and a ship."""
    lines = []
    for number, name in enumerate(names):
        race, *picks = _PEOPLES[number % len(_PEOPLES)]
        lines += [f"[kingdoms.{quoted(name)}]", f'race = "{race}"']
        lines.append(f"traits = {json.dumps(picks)}\n")
    return "\n".join([*lines, _SAMPLE])
