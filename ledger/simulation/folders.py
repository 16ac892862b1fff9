"""Playing a campaign that is kept as a folder of text."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger.access.access import Access
from ledger.core.base.errors import Refused
from ledger.core.base.names import slug
from ledger.core.base.text import Text
from ledger.core.events.envelope import Moment
from ledger.files.found import found
from ledger.files.texts import read_document, read_file
from ledger.orders.submit import Filing, submit
from ledger.store.files import new_ledger
from ledger.turns.resolve import resolve

_SCRIPT = "gm"
_MOST_TURNS = 10_000


class FrontEnd(NamedTuple):
    """What a front end does for a play. A GM's script is in its words, so only it can run one."""

    run_script: Callable[[Access, Moment, Path], None]
    warn: Callable[[str], None]
    on_fault: Callable[[Exception], None]
    watched: Callable[[Sequence[int]], Iterable[int]] = iter


def play_folder(folder: Path, ledger: Path, seed: str | None, front: FrontEnd) -> None:
    """Found a ledger and play the folder's turns, until one waits for the GM or ends the game."""
    document, turns = read_document(folder / "campaign.toml"), _turn_folders(folder)
    with new_ledger(ledger) as scratch:
        first = found(scratch, document, seed).turn
        for turn, each in turns.items():
            if not first <= turn < first + _MOST_TURNS:
                raise Refused(f"{each} is not a turn of this campaign, which runs from {first}")
        access = Access(scratch, front.on_fault)
        for turn in front.watched(range(first, max(turns, default=0) + 1)):
            if not _play_turn(access, turns.get(turn), turn, front):
                break


def _turn_folders(folder: Path) -> dict[int, Path]:
    turns: dict[int, Path] = {}
    for each in sorted(folder.glob("turns/[!.]*/")):
        if not each.is_dir():
            continue
        if not each.name.isdecimal():
            raise Refused(f"{each} is not named for a turn: use its number, such as 001")
        if turns.setdefault(int(each.name), each) != each:
            raise Refused(f"{each} and {turns[int(each.name)]} are the same turn: merge them")
    return turns


def _play_turn(access: Access, folder: Path | None, turn: int, front: FrontEnd) -> bool:
    """Whether it was played to its end. A later step's files are in `step-2` and so on."""
    moment = Moment(turn)
    while moment.turn == turn:
        files = folder and (folder / f"step-{moment.step}" if moment.step > 1 else folder)
        if files and files.is_dir():
            _play_step(access, files, moment, front)
        with access.reading() as view:
            ended = view.campaign.affairs.ending
        if ended or resolve(access, *moment).questions:
            return False
        with access.reading() as view:
            moment = view.campaign.moment
    return True


def _play_step(access: Access, folder: Path, moment: Moment, front: FrontEnd) -> None:
    texts: dict[str, Path] = {}
    for file in sorted(folder.glob("[!.]*")):
        is_post = file.suffix.lower() in (".txt", ".md")
        if is_post and texts.setdefault(slug(file.stem), file) != file:
            raise Refused(f"{file} and {texts[slug(file.stem)]} are from the same sender: keep one")
        if not is_post and file.is_file() and file.suffix.lower() != ".toml":
            front.warn(f"{file} is passed over: a post is named KINGDOM.txt")
    script = texts.pop(_SCRIPT, None)
    for file in texts.values():
        try:
            post = Text(read_file(file), str(file))
            submitted = submit(access, file.stem, post, Filing(tried=False))
        except Refused as refusal:
            if refusal.problems:
                raise
            raise refusal.reworded(f"{file}: {refusal.message}") from None
        for warning in submitted.warnings:
            front.warn(warning.placed(str(file)))
    if script:
        front.run_script(access, moment, script)
