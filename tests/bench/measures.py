"""Each measure, on a scratch copy of a campaign. Times are in seconds, or in floors."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random
from statistics import median, quantiles
from time import perf_counter

import httpx
from datasette.app import Datasette

from ledger.access.access import Access
from ledger.access.view import View
from ledger.simulation import bots
from ledger.simulation.simulate import Simulation
from projections.database.update import update
from projections.site.serving.server import Site
from tests.bench.campaigns import SEED

RUNS = 7
TURNS = 3
PAGES_EACH = 20
_ARMY = '["4 infantry", "2 archers", "2 cavalry", "2 pikemen"]'
_BATTLE = 'name = "Ten a Side"\nrules = "yak"\n' + "".join(
    f'[[sides]]\nkingdom = "{name}"\nstance = "offensive"\nunits = {_ARMY}\n' for name in "AB"
)
_PUBLISH = """
import sys
from pathlib import Path
from ledger.access.access import Access
from projections.site.publishing.publish import publish
with Access(Path(sys.argv[1])).reading() as view:
    publish(view, Path(sys.argv[2]), pages=False)
"""
# A child's peak counts its parent's memory at the fork, so a small process stands between.
_LAUNCH = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def process(*arguments, stdin=""):
    """The wall time and the peak memory, in MB, of a new Python."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    line = [sys.executable, "-S", "-c", _LAUNCH, sys.executable, *map(str, arguments)]
    ran = subprocess.run(line, input=stdin, capture_output=True, text=True, env=env, check=False)
    assert ran.returncode == 0, ran.stderr
    return tuple(map(float, ran.stdout.split()))


def floor():
    imports = "import click, msgspec, eventsourcing.application, eventsourcing.sqlite"
    return median(process("-c", imports)[0] for _ in range(3))


def command(ledger, line, stdin=""):
    """In floors, taken just before it, since a machine's speed drifts."""
    unit, named = floor(), ["-l", ledger] if ledger else []
    return process("-m", "commands", *named, *line.split(), stdin=stdin)[0] / unit


def everyday(ledger):
    with Access(ledger).reading() as view:
        kingdom = next(iter(view.campaign.seats))
        own = view.narrowed(kingdom).now
        post = bots.post(own, own.game.kingdom(kingdom), view.campaign.moment, Random(SEED))
    lines = {
        "status": "status",
        "submit": f"submit {kingdom} -",
        "roll": "roll d20 --for omens",
        "show": f"show {kingdom}",
    }
    return {
        name: median(command(ledger, line, f"{post}\nluck {run}") for run in range(RUNS))
        for name, line in lines.items()
    }


def turns(ledger, folder):
    """A resolve with every kingdom's orders, a replay of it, and the site catching up."""
    public = {"public": folder / "public" / "audit.db"}
    taken = {"resolve": [], "replay": [], "catch-up": []}
    for _ in range(TURNS):
        simulation = Simulation(ledger, SEED, meddling=False)
        simulation.send_posts()
        taken["resolve"].append(command(ledger, "resolve --defaults"))
        taken["replay"].append(command(ledger, f"replay {simulation.moment.turn}"))
        began = perf_counter()
        with Access(ledger).reading() as view:
            update(view, public, folder)
        taken["catch-up"].append(perf_counter() - began)
    return {name: median(times) for name, times in taken.items()}


def folding(ledger):
    """The game from nothing, with no snapshot."""
    with Access(ledger).reading() as view:
        bare = View(view.source, "gm")
        bare.campaign = view.campaign
        began = perf_counter()
        bare.game()
        return perf_counter() - began


def verifying(ledger):
    return process("-m", "commands", "-l", ledger, "verify")


def publishing(ledger, folder):
    return process("-c", _PUBLISH, ledger, folder)


def exact_odds():
    return median(command(None, "odds -", _BATTLE) for _ in range(3))


def pages(ledger, folder):
    """The 95th percentile of the site's pages, and of stock Datasette's table of its events.

    The GM's site is the one that holds every event.
    """
    site, audit = Site(ledger, "gm", folder), folder / "gm" / "audit.db"
    with closing(sqlite3.connect(audit)) as connection:

        def some(query):
            rows = connection.execute(query).fetchall()
            return Random(SEED).choices(rows, k=PAGES_EACH) if rows else []

        sheets = some("SELECT kingdom, track, turn FROM postings WHERE rowid % 97 = 0")
        paths = [
            *["/", "/luck", "/rulings", "/treaties"] * (PAGES_EACH // 4),
            *(f"/{page}/{turn}" for *_, turn in sheets for page in ("turn", "map")),
            *(f"/kingdom/{kingdom}/{turn}" for kingdom, _, turn in sheets),
            *(f"/why/{kingdom}/{track}/{turn}" for kingdom, track, turn in sheets),
            *(f"/event/{id_}" for (id_,) in some("SELECT id FROM events WHERE rowid % 97 = 0")),
            *(f"/battle/{id_}" for (id_,) in some("SELECT id FROM battles")),
        ]
    stock = Datasette([str(audit)]).app()
    return asyncio.run(_slow_end(site, paths)), asyncio.run(
        _slow_end(stock, ["/audit/events"] * 20)
    )


async def _slow_end(app, paths):
    times = []
    transport = httpx.ASGITransport(app)
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        for path in (paths[0], *paths):
            began = perf_counter()
            assert (await client.get(path)).status_code == 200, path
            times.append(perf_counter() - began)
    return quantiles(times[1:], n=20, method="inclusive")[-1]
