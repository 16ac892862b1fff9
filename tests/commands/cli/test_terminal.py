"""The command as a person meets it: at a terminal, and in a shell."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from commands.cli.main import cli
from commands.cli.shell import output
from projections.markup.prose import Bad, Table
from projections.markup.terminal import for_terminal
from tests.support import ROOT


def at_a_terminal(*arguments, typed="", **environment):
    """The exit status, and all that the terminal was sent."""
    pty = pytest.importorskip("pty")
    screen, tty = pty.openpty()
    path = os.pathsep.join([str(ROOT), os.environ["PYTHONPATH"]])
    env = os.environ | {"PYTHONPATH": path, "TERM": "xterm", "NO_COLOR": ""} | environment
    command = [sys.executable, "-m", "commands", *arguments]
    shown = b""
    with subprocess.Popen(command, stdin=tty, stdout=tty, stderr=tty, env=env) as process:
        os.close(tty)
        os.write(screen, typed.encode() + b"\x04" * 3)  # a question too many meets the end of input
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return process.returncode, shown.decode()


def test_resolve_asks_its_questions_there_and_then(ford):
    ford.post("avalon", "attempt bribe the ferryman")
    typed = "He rows.\nadjust Avalon wealth by -2\n\nHe is poor\n"
    status, shown = at_a_terminal("resolve", typed=typed)
    assert (status, "Question 1 of 1" in shown) == (0, True), shown
    assert "He rows. Reason: He is poor" in ford("report")
    assert ford.json("show avalon")["tracks"]["wealth"] == 13 + 13 - 11 - 2


def test_a_mistyped_effect_does_not_cost_the_answer(ford):
    ford.post("avalon", "attempt bribe the ferryman")
    typed = "He rows.\nadjust Avalon welth by -2\n\nHe is poor\n" + "\n\n\n"
    assert at_a_terminal("resolve", typed=typed)[0] == 0
    assert "He rows. Reason: He is poor" in ford("report")


def test_breaking_off_keeps_the_answers_given(ford):
    ford.post("avalon", "attempt one thing\nattempt another")
    status, _ = at_a_terminal("resolve", typed="\n\n\n")
    assert (status, len(ford.json("status")["questions"])) == (3, 1)


def test_resolve_asks_before_it_leaves_late_orders_out(ford):
    ford("rule deadline 2020-01-10 18:00 UTC")
    ford.post("brim", "pass")
    status, shown = at_a_terminal("resolve", typed="n\n")
    assert (status, "Late orders from Brim" in shown) == (1, True)
    assert not ford.json("status")["closed"]


def test_colour_is_for_a_terminal_that_wants_it(ford):
    assert "\x1b[31mmissing" in at_a_terminal("status")[1]
    assert "\x1b" not in at_a_terminal("status", NO_COLOR="1")[1] + ford("status")


def test_a_table_folds_its_last_column_and_lets_no_control_character_through():
    table = Table(["N", "Says"], [[7, Bad("\x1b[2Jall " + "word " * 8)], [12, "short"]])
    assert for_terminal([table], 30).splitlines() == [
        "\x1b[4m N  Says\x1b[0m",
        " 7  \x1b[31m\ufffd[2Jall word word word\x1b[0m",
        "    \x1b[31mword word word word word\x1b[0m",
        "12  short",
    ]


@pytest.mark.parametrize(("terminal", "patience"), [(True, -1), (True, 60), (False, -1)])
def test_only_long_work_at_a_terminal_shows_progress(monkeypatch, capsys, terminal, patience):
    monkeypatch.setattr(output, "_PATIENCE", patience)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert list(output.progress("abc", "Playing")) == ["a", "b", "c"]
    assert ("100%" in capsys.readouterr().err) == (terminal and patience < 0)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("int", ["plain,intake"]),
        ("submit A", ["plain,avalon"]),
        ("submit avalon po", ["file,po"]),
        ("why brim wea", ["plain,wealth"]),
        ("rule adjust b", ["plain,brim"]),
        ("rule dead", ["plain,deadline"]),
        ("report --as b", ["plain,brim"]),
        ("init sen", ["plain,senmir"]),
        ("-l missing.db submit a", []),
    ],
)
def test_tab_completes(ford, typed, offered):
    env = {
        "_TURNLEDGER_COMPLETE": "bash_complete",
        "COMP_WORDS": f"turnledger {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert CliRunner().invoke(cli, env=env, catch_exceptions=False).output.split() == offered


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_the_completion_script_calls_the_command(sh, shell):
    assert f"_TURNLEDGER_COMPLETE={shell}_complete" in sh("completion", shell)
