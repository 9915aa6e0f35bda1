"""What is installed, and how the manual says to run it."""

import re
import tomllib
from pathlib import Path

from bot import client

ROOT = Path(__file__).resolve().parents[1]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_nothing_installs_av_which_may_need_a_compiler():
    project = tomllib.loads(read("pyproject.toml"))["project"]
    wanted = [
        *project["dependencies"],
        *(each for extra in project["optional-dependencies"].values() for each in extra),
    ]
    assert not [each for each in [*wanted, *read("constraints.txt").split()] if re.match(r"av\b|simcord\[", each)]


def test_the_unit_and_a_shell_read_the_same_settings():
    unit, manual = read("docs/snapfire.service"), read("docs/hosting.md")
    [folder] = re.findall(r"^WorkingDirectory=(.+)", unit, re.MULTILINE)
    assert "Environment" not in unit
    assert f"> {folder}/.env" in manual
    assert f"env -C {folder} " in manual


def test_systemd_and_docker_wait_for_commands_in_flight():
    manual = read("docs/hosting.md")
    waits = re.findall(r"(?:TimeoutStopSec=|--stop-timeout )(\d+)", read("docs/snapfire.service") + manual)
    assert [int(seconds) > client._DRAIN_SECONDS for seconds in waits] == [True, True]
    assert "--restart unless-stopped" in manual
