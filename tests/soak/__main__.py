"""`make soak`: many watched campaigns, in nine mixes of rules."""

import gc
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests import reach
from tests.soak.watch import MIXES, play_watched

# Each check reads the whole history, so most campaigns are short. A few run into the late game.
LENGTHS = (8, 8, 45, *[8] * 20)


def campaigns(turns, seed):
    for number in count():
        round_, mix = divmod(number, len(MIXES))
        length = min(turns, LENGTHS[round_ % len(LENGTHS)])
        if not length:
            return
        turns -= length
        yield (
            MIXES[mix],
            (3, 2, 3, 2, 4)[round_ % 5],
            length,
            f"{seed}{number}",
            round_ % 2 == 1,
            round_ % 4 > 1,
        )


def play(campaign):
    gc.set_threshold(200_000, 20, 100)
    with TemporaryDirectory() as folder, reach.noting():
        try:
            return play_watched(Path(folder), *campaign)
        except Exception:
            click.echo(f"FAILED: {campaign}\n{traceback.format_exc(limit=-6)[-3000:]}")
            return Counter(failures=1)


@click.command()
@click.option("--turns", default=10_000, show_default=True)
@click.option("--seed", default="soak", show_default=True)
@click.option("--jobs", type=int, help="Default: one for each core.")
def soak(turns, seed, jobs):
    had = Counter()
    with ProcessPoolExecutor(jobs) as pool:
        for number, result in enumerate(pool.map(play, campaigns(turns, seed)), 1):
            had += result + Counter(campaigns=1)
            if number % len(MIXES) == 0:
                click.echo(dict(had))
    click.echo(f"In all: {dict(had)}")
    raise SystemExit(bool(had["failures"]))


if __name__ == "__main__":
    soak()
