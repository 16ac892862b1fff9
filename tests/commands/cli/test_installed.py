"""The command as a process, and as it is installed from a wheel."""

import os
import subprocess
import sys
import zipfile

from tests.support import FORD, ROOT


def run(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, capture_output=True, check=True
    ).stdout


def test_the_wheel_holds_all_that_the_demo_needs(sh, tmp_path):
    run("-m", "build", "--wheel", "--no-isolation", "--outdir", "dist", str(ROOT))
    [wheel] = (tmp_path / "dist").iterdir()
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall("installed")
    program = "import campaigns, commands.__main__ as m; print(campaigns.__file__); m.main()"
    path = os.pathsep.join([str(tmp_path / "installed"), os.environ["PYTHONPATH"]])
    output = run("-c", program, "demo", PYTHONPATH=path).decode()
    assert output.startswith(str(tmp_path / "installed"))
    assert sh.json("verify site/public/export.jsonl")["complete"]


def test_output_is_utf8_whatever_the_locale(sh):
    sh.found(FORD.replace("The Ford", "Le Gu\u00e9 \u738b"))
    output = run("-m", "commands", "status", PYTHONIOENCODING="cp1252", LC_ALL="C")
    assert "Le Gu\u00e9 \u738b" in output.decode("utf-8")


def test_everyday_commands_do_not_import_the_heavy_packages(ford):
    program = (
        "import sys, commands.cli.main as m\n"
        "for line in ('status', 'show brim', 'order brim pass', 'roll d6 --for x', 'resolve'):\n"
        "    m.cli(line.split(), standalone_mode=False)\n"
        "print({'datasette', 'sqlite_utils', 'uvicorn'} & set(sys.modules))"
    )
    assert run("-c", program).splitlines()[-1] == b"set()"
