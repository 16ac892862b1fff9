"""One process of a crowd: four threads write and four read. It prints each seal that it was given.

python crowd.py LEDGER SECONDS NAME
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from ledger import Ledger

path, seconds, name = sys.argv[1:]
game, end = Ledger(path), time.monotonic() + float(seconds)


def rounds():
    for number in count(1):
        yield number
        if time.monotonic() > end:
            return


def write(thread):
    return [
        game.resolve(defaults=True)
        if number % 10 == thread == 0
        else game.submit(("Avalon", "Brim")[thread % 2], f"luck {name} {thread} {number}")
        for number in rounds()
    ]


def read(thread):
    for number in rounds():
        if thread == 0:
            game.export(f"{name}.jsonl")
        elif thread == 1 and number % 20 == 1:
            verdict = game.verify()
            assert verdict.ok, verdict.problems
        else:
            assert game.turn() >= 1
            assert game.tracks("Brim")["economy"] == 5
    return []


with ThreadPoolExecutor(8) as pool:
    work = [pool.submit(job, thread) for job in (write, read) for thread in range(4)]
print(json.dumps([seal for each in work for seal in each.result()]))
