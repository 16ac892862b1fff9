"""Commands that judge the past again, and mend it."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import click

from commands.cli.relinking import linked_players, new_links, relink
from commands.cli.shell.grounds import author_option, cite_option
from commands.cli.shell.options import (
    format_option,
    in_a_played_folder,
    ledger_path,
    open_view,
    pair_option,
    read_document,
    read_text,
    setting,
    source_name,
    standard,
    step_option,
)
from commands.cli.shell.output import REFUSED, WAITING, emit, emit_post, warn, warn_of_crash
from ledger.access.view import View, reading
from ledger.core.base.audience import GM, PUBLIC
from ledger.core.base.errors import Refused
from ledger.core.events.record import Compensate, act_of
from ledger.core.history.alterations import Alteration, Text
from ledger.history import correct
from ledger.history import replay as replaying
from ledger.rulings.rule import Grounds
from projections.markup.prose import Page, Paragraph, Table
from projections.posts import corrections as posts
from projections.results import replays
from projections.telling.changes import spoilt_for_the_gm
from projections.telling.sentences import Teller


@click.command()
@click.argument("turn", type=click.IntRange(0, 10**9))
@step_option
@click.option("--kingdom", metavar="NAME", help="Tell only this kingdom's part.")
@click.option("--battle", metavar="NAME", help="Tell only this battle.")
@pair_option("--orders", metavar="KINGDOM=FILE", help="What if it had sent these orders?")
@pair_option("--option", "options", metavar="NAME=VALUE", help="An option, or a table's value.")
@pair_option("--die", "dice", metavar="ADDRESS[#i]=N", help="A die's face; i counts from 0.")
@pair_option("--answer", "answers", metavar="ID=VALUE", help="The answer to a question.")
@pair_option("--do", "effects", metavar="ID=DECREE", help="An effect of that answer.")
@click.option("--strike", "strikes", multiple=True, metavar="ID", help="A ruling to leave out.")
@click.option("--insert", "decrees", multiple=True, metavar="DECREE", help="A ruling to put in.")
@click.option("--setup", metavar="FILE", help="For turn 0: the set-up, mended.")
@click.option("--defaults", is_flag=True, help="Take the default answer to any new question.")
@click.option("--adopt", is_flag=True, help="Make it the record.")
@click.option("--accept-drift", is_flag=True, help="Judge by today's rules, not each turn's own.")
@click.option("--again", is_flag=True, help="Adopt it even though it has been compensated for.")
@click.option("--compensate", is_flag=True, help="Post the difference in tracks to the open turn.")
@click.option("--why", metavar="TEXT", help="The reason for either. Everyone will read it.")
@click.option("--settles", metavar="DISPUTE", help="Uphold this dispute by doing so.")
@author_option
@cite_option
@click.option(
    "--into",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the posts about a correction go. Default: reports, beside the ledger.",
)
@format_option
@standard
def replay(
    turn: int, step: int | None, kingdom: str | None, battle: str | None, **given: Any
) -> None:
    """Judge a turn again, as it was or with something changed.

    The turns since are judged again too, on the same dice. Nothing is written unless you --adopt
    the result, or --compensate for it. Each change may be given more than once.
    """
    wishing = partial(_wish, given, {name: _post(file) for name, file in given["orders"]})
    if given["adopt"] or given["compensate"]:
        _mend(turn, step or 1, wishing, given)
        return
    if stray := [name for name in ("why", "settles", "again", "cites") if given[name]]:
        flag = "cite" if stray[0] == "cites" else stray[0]
        raise click.UsageError(f"--{flag} goes with --adopt or --compensate.")
    with open_view() as view:
        again = replaying.replay(view, replaying.step_named(view, turn, step or 1), wishing(view))
        page = [*replays.told(view, again, kingdom, battle), *replays.verdict(again)]
    if not again.steps:
        page.append(Paragraph("Nothing was written. --adopt --why TEXT makes this the record."))
    emit_post(replays.data(again), page, given["format_"])
    if crash := next((each.crash for each in again.steps if each.crash), None):
        warn_of_crash(crash, "Either the program has a fault, or the record was forged.")
    if any(each.verdict == "differs" for each in again.steps):
        click.get_current_context().exit(REFUSED)
    if again.other and again.other.rewrite.questions:
        click.get_current_context().exit(WAITING)


def _post(file: str) -> Text:
    return Text(read_text(file), source_name(file))


def _wish(given: dict[str, Any], orders: dict[str, Text], view: View) -> Alteration:
    effects: dict[str, tuple[str, ...]] = {}
    for id_, decree in given["effects"]:
        effects[id_] = (*effects.get(id_, ()), decree)
    if not all(re.fullmatch(r" *[0-9]{1,15} *", face) for _, face in given["dice"]):
        raise click.UsageError("--die takes a whole number, as in turn/3/free/1=4.")
    return Alteration(
        orders=orders,
        options=dict(given["options"]),
        decrees=given["decrees"],
        set_up=given["setup"] and replaying.other_set_up(view, read_document(given["setup"])),
        strikes=given["strikes"],
        dice={address: int(face) for address, face in given["dice"]},
        answers=dict(given["answers"]),
        effects=effects,
        defaults=given["defaults"],
        todays_rules=given["accept_drift"],
    )


def _mend(turn: int, step: int, wishing: correct.Wishing, given: dict[str, Any]) -> None:
    if given["adopt"] and given["compensate"]:
        raise click.UsageError("Give either --adopt or --compensate.")
    if not given["why"]:
        raise click.UsageError("A correction needs a reason: add --why TEXT.")
    if (setting("viewer") or GM).lower() != GM:
        raise click.UsageError("Only the GM corrects the record: leave out --as.")
    grounds = Grounds(given["why"], given["author"], cites=given["cites"])
    asked = (ledger_path(), turn, step, wishing, grounds, given["settles"])
    players = linked_players()
    if given["adopt"]:
        done = correct.adopt(*asked, again=given["again"])
    else:
        done = correct.compensate(*asked)
    relinked = relink(players)
    data, page = replays.data(done.replay), replays.verdict(done.replay)
    if not done.sealed:
        emit(data | {"adopted": False}, [*page, Paragraph("Nothing was written.")])
        click.get_current_context().exit(WAITING)
    assert done.replay.other
    teller = Teller(done.replay.other.rewrite.replayed)
    page += spoilt_for_the_gm(done.spoilt, teller)
    more, ending = _adopted(done, given) if given["adopt"] else _compensated(done, teller)
    data |= {
        "adopted": given["adopt"],
        "spoilt": done.spoilt,
        "links": relinked,
        "paid_before": done.paid_before,
    }
    emit(data | more, [*page, *ending, *new_links(relinked)])
    for id_ in done.paid_before:
        doubt = "may have made up for some of this" if given["adopt"] else "paid the same"
        warn(f"ruling {id_} {doubt} already: `turnledger rulings {id_}` shows what it posted")


def _adopted(done: correct.Correction, given: dict[str, Any]) -> tuple[dict[str, object], Page]:
    assert done.sealed
    letters = []
    with open_view(GM) as view:
        entry = next(each for each in posts.entries(view) if each.checkpoint == done.sealed.seal)
        if not in_a_played_folder():
            into = given["into"] or ledger_path().parent / "reports"
            try:
                letters = posts.write_posts(view, entry, done.spoilt, into, given["format_"])
            # The correction is made by now, and an error would say that it is not.
            except (Refused, OSError) as error:
                again = f"`turnledger corrections {entry.number} --as WHO` prints each"
                warn(f"the posts could not be written ({error}): {again}")
    checkpoints = f"Old checkpoint: {done.old_checkpoint}\nNew checkpoint: {entry.checkpoint}"
    data = {"old_checkpoint": done.old_checkpoint, "checkpoint": entry.checkpoint}
    return data | {"correction": entry.number, "letters": letters}, [
        Paragraph(f"This is now the record, as correction {entry.number}.\n{checkpoints}"),
        Table(["Post for", "File"], [[each.audience, each.files[0]] for each in letters]),
    ]


def _compensated(done: correct.Correction, teller: Teller) -> tuple[dict[str, object], Page]:
    assert done.sealed
    event = next(each for each in done.sealed.events if isinstance(act_of(each), Compensate))
    left = [f"{teller.name(c.kingdom)}'s {teller.track(c.track)}" for c in done.uncompensated]
    left += ["holdings"] * bool(done.replay.changes.holdings)
    return {"id": event.id, "uncompensated": done.uncompensated}, [
        Paragraph(
            f"The past stands. The difference in tracks is posted to {event.moment} as ruling "
            f"{event.id}, seen by {teller.readers(event.audience)}."
        ),
        Paragraph(f"Not made up for: {', '.join(left)}." * bool(left)),
    ]


@click.command()
@click.argument("number", type=int, required=False)
@click.option("--superseded", is_flag=True, help="Print the turns that it replaced, as they were.")
@format_option
@standard
def corrections(number: int | None, superseded: bool, format_: str) -> None:
    """List the corrections, or print the post that tells one.

    The post is the public's, unless you ask otherwise.
    """
    with reading(ledger_path()) as widest:
        view = widest.narrowed(setting("viewer") or PUBLIC)
        if number is None:
            emit(*posts.listing(view))
            return
        entry = posts.numbered(view, number)
        if superseded:
            page = posts.superseded(view, entry)
        else:
            page = posts.post(view, entry, posts.spoilt_by(widest, entry))
    emit_post({"correction": entry, "audience": view.viewer}, page, format_)
