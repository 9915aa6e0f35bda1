"""run.py, in a folder where pip, pytest and the bot are stand-ins that note how they were called."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

NOTE_CALL = """
import pathlib, sys, time
here = pathlib.Path(__file__)
with here.with_suffix(".calls").open("a") as calls:
    print(*sys.argv[1:], file=calls)
if here.with_suffix(".hang").exists():
    try:
        sys.stderr.write("waiting\\n")
        for _ in range(300):
            time.sleep(0.1)
    except KeyboardInterrupt:
        sys.exit(0)
sys.exit(7 if here.with_suffix(".fail").exists() else 0)
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one process")


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "a folder"
    folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "run.py", folder)
    for name in ("pyproject.toml", "constraints.txt", "ensurepip.py"):
        (folder / name).touch()
    for name in ("pip.py", "pytest.py", "bot.py"):
        (folder / name).write_text(NOTE_CALL)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return folder


def run(project, *arguments):
    return subprocess.run([sys.executable, "run.py", *arguments], cwd=project, capture_output=True, text=True)


def calls(project, module):
    return (project / f"{module}.calls").read_text().splitlines()


def interrupt(project, module, sig):
    """Send `sig` to run.py while `module` is at work. Returns the exit code and the rest of stderr."""
    (project / f"{module}.hang").touch()
    with subprocess.Popen(
        [sys.executable, "run.py"],
        cwd=project,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A shell's background jobs ignore Ctrl-C.
    ) as process:
        assert "waiting\n" in process.stderr
        process.send_signal(sig)
        _, errors = process.communicate(timeout=20)  # Times out if a child lives on and holds the pipe.
    (project / f"{module}.hang").unlink()
    return process.returncode, errors


def test_installs_once_and_passes_on_arguments_and_exit_code(project):
    assert run(project).returncode == 0
    (project / "bot.fail").touch()
    assert run(project, "backup", "copy.db").returncode == 7
    assert calls(project, "bot") == ["", "backup copy.db"]
    [install] = calls(project, "pip")
    assert install.endswith("--constraint constraints.txt --editable .[practice]")


def test_a_bot_py_in_the_current_folder_is_not_run(project, tmp_path):
    (tmp_path / "bot.py").write_text("raise SystemExit(9)")
    assert subprocess.run([sys.executable, project / "run.py", "invite"], cwd=tmp_path).returncode == 0
    assert calls(project, "bot") == ["invite"]


def test_the_test_extra_is_installed_once_and_serves_the_bot_too(project):
    for arguments in ([], ["test"], [], ["test", "-k", "dice"]):
        run(project, *arguments)
    assert [call.split()[-1] for call in calls(project, "pip")] == [".[practice]", ".[postgres,practice,test]"]
    assert calls(project, "pytest") == ["-n auto", "-n auto -k dice"]


def test_postgresqls_driver_is_installed_once_the_settings_name_it(project):
    run(project)
    (project / ".env").write_text("SNAPFIRE_DATABASE=postgresql:///snapfire")
    run(project)
    assert [call.split()[-1] for call in calls(project, "pip")] == [".[practice]", ".[postgres,practice]"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_changed_requirements_are_installed(project, name):
    run(project)
    (project / name).write_text("# changed")
    run(project)
    assert len(calls(project, "pip")) == 2


def test_a_moved_folder_is_installed_again(project, monkeypatch):
    run(project)
    moved = project.rename(project.with_name("moved"))
    monkeypatch.setenv("PYTHONPATH", str(moved))
    run(moved)
    assert len(calls(moved, "pip")) == 2


def test_a_failed_install_is_tried_again_whatever_was_installed_before(project):
    run(project)
    (project / "pip.fail").touch()
    failed = run(project, "test")
    assert failed.returncode == 1
    assert "The install failed" in failed.stderr
    assert not (project / "pytest.calls").exists()
    (project / "pip.fail").unlink()
    assert run(project).returncode == 0
    assert len(calls(project, "pip")) == 3


@posix_only
@pytest.mark.parametrize("sig", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_install_ends_quietly_and_is_tried_again(project, sig):
    assert interrupt(project, "pip", sig) == (128 + sig, "")
    run(project)
    assert len(calls(project, "pip")) == 2


@posix_only
@pytest.mark.parametrize(("sig", "code"), [(signal.SIGINT, 0), (signal.SIGTERM, -signal.SIGTERM)])
def test_signals_reach_the_bot(project, sig, code):
    assert interrupt(project, "bot", sig) == (code, "")


def test_a_missing_venv_module_is_named(project):
    (project / "ensurepip.py").write_text("raise ImportError")
    result = run(project)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].endswith("sudo apt install python3-venv")


def test_an_old_python_is_told_so(project):
    as_old_python = "import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path('run.py', run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", as_old_python], cwd=project, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Snapfire needs Python 3.11 or later")
    assert not (project / ".venv").exists()
