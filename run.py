#!/usr/bin/env python3
"""Set Snapfire up in .venv, then run it.

python run.py [ARGUMENTS]         the bot, or one of its subcommands
python run.py test [ARGUMENTS]    the tests
"""

# This file keeps to old syntax, so that an old Python gets as far as the version check.
import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Snapfire needs Python 3.11 or later, and this is {sys.version.split()[0]}. See python.org/downloads.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
RECEIPT = VENV / "snapfire-installed.txt"
TEST_EXTRAS = {"practice", "postgres", "test"}


def fingerprint() -> str:
    """Changes with the requirements, and with the folder, to which an editable install points."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in ("pyproject.toml", "constraints.txt"):
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def installed_extras() -> set[str]:
    if not (PYTHON.exists() and RECEIPT.exists()):
        return set()
    words = RECEIPT.read_text(encoding="utf-8").split()
    return set(words[1:]) if words[:1] == [fingerprint()] else set()


def run_extras() -> set[str]:
    """PostgreSQL's driver needs a compiler on some machines, so it is left out until the settings name PostgreSQL."""
    settings = Path(".env").read_text(encoding="utf-8", errors="replace") if Path(".env").is_file() else ""
    named = "postgres" in settings + os.environ.get("SNAPFIRE_DATABASE", "")
    return {"practice", "postgres"} if named else {"practice"}


def make_venv() -> None:
    try:
        import ensurepip  # noqa: F401 - Debian and Ubuntu leave this half of venv out of their base package.
        import venv
    except ImportError:
        sys.exit("This Python lacks its venv module. On Debian or Ubuntu: sudo apt install python3-venv")
    venv.create(VENV, clear=True, symlinks=sys.platform != "win32")


def install(extras: set[str]) -> None:
    print("Installing Snapfire's packages into .venv. This takes a minute or two, once.", file=sys.stderr)
    # The receipt goes first and comes back last, so an install that breaks off is tried again.
    RECEIPT.unlink(missing_ok=True)
    receipt = " ".join([fingerprint(), *sorted(extras)])
    if not PYTHON.exists():
        make_venv()
    pip = ["pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt"]
    for step in (["ensurepip", "--default-pip"], [*pip, "--editable", f".[{','.join(sorted(extras))}]"]):
        if subprocess.run([str(PYTHON), "-m", *step], cwd=ROOT, stdout=subprocess.DEVNULL).returncode:
            sys.exit("The install failed, for the reason above. Run this again to retry, or delete .venv first.")
    RECEIPT.write_text(receipt, encoding="utf-8")


def prepare(extras: set[str]) -> None:
    if extras <= installed_extras():
        return
    # Leaving by an exception makes subprocess.run end pip as well.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        install(extras)
    except OSError as error:
        sys.exit(f"Could not set up {VENV}: {error}")


def hand_over(arguments: list[str]) -> None:
    """Give way to the venv's Python, which then gets the signals and sets the exit code."""
    command = [str(PYTHON), "-P", "-m", *arguments]  # Without -P, a bot.py in the current folder would run.
    if sys.platform == "win32":
        # Windows has no true exec. Ctrl-C reaches the child by itself, so only wait for it.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        prepare(TEST_EXTRAS)
        os.chdir(ROOT)
        hand_over(["pytest", "-n", "auto", *arguments[1:]])  # A later -n overrides this one.
    else:
        prepare(run_extras())
        hand_over(["bot", *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
