"""The command as a shell meets it: broken streams, signals, protected files and other systems."""

import errno
import os
import runpy
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath

import pytest
from typer.testing import CliRunner

import app
from app.cli.failures import last_resort
from app.cli.program import cli
from app.transfer.paths import names_folder
from sheets.battles.trials.playing import worker_count
from sheets.files.saving import portable_name, save_file, save_files
from sheets.library import Library
from sheets.problems import UserError
from sheets.store.soundness import sqlite_address
from tests.command import HIT, names, run
from tests.sheets.freeze import FROZEN
from tests.sheets.samples import sample

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, /proc or a pty")
EXPORT = ("export", "starter-godos", "-f", "md")


def start(*words, **streams):
    environment = {**os.environ, "PYTHONPATH": str(Path(app.__file__).parent.parent)}
    command = [sys.executable, "-m", "app", *map(str, words)]
    return subprocess.Popen(command, env=environment, start_new_session=True, **streams)


@linux
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), 1), "No space left on device"),
        (lambda: os.close(1), "It is closed"),
    ],
)
def test_output_that_cannot_be_written_is_one_message(spoil, cause):
    process = start("--version", stderr=subprocess.PIPE, preexec_fn=spoil)
    assert process.communicate()[1].decode() == f"Standard output cannot be written: {cause}.\n"
    assert process.returncode == 1


@pytest.mark.parametrize(
    "words", [("list", "--db"), ("import",), (*EXPORT, "-o"), ("backup",), ("restore",), ("play",)]
)
def test_a_name_that_is_too_long_is_explained(library, words):
    assert "too long" in run(*words, "x" * 300, status=1).stderr


def test_the_systems_cause_is_translated():
    assert "名前が長すぎます" in run("restore", "x" * 300, "--lang", "ja", status=1).stderr


def test_a_mistake_of_ours_is_a_message_too(capsys):
    with pytest.raises(SystemExit), last_resort():
        raise KeyError("leg")
    assert "unexpected error (KeyError: 'leg')" in capsys.readouterr().err


def test_nothing_slow_is_imported_before_interrupts_are_answered():
    code = "import sys, app.cli; sys.exit(bool({'typer', 'sheets', 'rules'} & set(sys.modules)))"
    assert subprocess.call([sys.executable, "-c", code], cwd=Path(app.__file__).parents[1]) == 0


def test_the_first_frame_needs_neither_sqlmodel_nor_the_rules():
    code = "import sys, app.shell; sys.exit(bool({'sqlalchemy', 'rules.zoids'} & set(sys.modules)))"
    assert subprocess.call([sys.executable, "-c", code], cwd=Path(app.__file__).parents[1]) == 0


def test_an_interrupt_while_the_workers_start_stops_the_trial_quietly():
    process = start(
        *("simulate", HIT, "--battles", 400, "--jobs", 1, "--turns", 1),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    children = []
    while len(children) < 2 and process.poll() is None:  # Python's resource tracker, and a worker.
        with suppress(subprocess.TimeoutExpired, OSError):
            lists = Path(f"/proc/{process.pid}/task").glob("*/children")
            children = [pid for path in lists for pid in path.read_text().split()]
            process.wait(0.01)
    os.killpg(process.pid, signal.SIGINT)
    (line,) = process.communicate()[1].decode().splitlines()
    assert line.startswith("Stopped after") and process.returncode == 130


@linux
def test_closing_the_terminal_leaves_one_whole_file(db_path, empty_database):
    shutil.copyfile(empty_database, db_path)
    ours, theirs = os.openpty()

    def attach():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        os.close(os.open(os.ttyname(0), os.O_RDWR))  # This makes it the controlling terminal.

    process = start(stdin=theirs, stdout=theirs, stderr=theirs, preexec_fn=attach)
    os.close(theirs)
    shown = b""
    while b"Godos" not in shown:
        shown += os.read(ours, 65536)
    with closing(Library(db_path)) as library:
        library.sheets.save(sample("cat"))
    assert Path(f"{db_path}-wal").stat().st_size
    os.close(ours)
    assert process.wait(60) == 128 + signal.SIGHUP
    assert list(db_path.parent.iterdir()) == [db_path] and names() == ["Test Cat"]


def test_the_app_needs_a_terminal(library):
    assert "needs a terminal" in run(status=1).stderr


def test_commands_complete():
    typed = {
        "_ZOIDSHEET_COMPLETE": "complete_bash",
        "COMP_WORDS": "zoidsheet ex",
        "COMP_CWORD": "1",
    }
    assert CliRunner().invoke(cli, env=typed, prog_name="zoidsheet").stdout == "export\n"


@linux
@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_no_output_overwrites_the_database(library, db_path, ending):
    library.sheets.save(sample("cat"))
    part = Path(f"{db_path}{ending}")
    Path("soft").symlink_to(part)
    Path("hard").hardlink_to(part)
    for name in (part.name, "soft", "hard"):
        for words in ((*EXPORT, "-o"), ("backup",)):
            assert "is the database" in run(*words, name, "--force", status=1).stderr
        with pytest.raises(UserError, match="is the database"):  # As the export dialog saves.
            save_files({Path("first.md"): b"", Path(name): b""})
    assert names() == ["Test Cat"] and not Path("first.md").exists()


def test_a_closed_database_and_its_absent_log_are_refused_too(db_path, empty_database):
    shutil.copyfile(empty_database, db_path)
    for name in (db_path, f"{db_path}-wal"):
        assert "is the database" in run(*EXPORT, "-o", name, "--force", status=1).stderr


@linux
@pytest.mark.parametrize("words", [(*EXPORT, "-o"), ("backup",)])
def test_overwriting_follows_a_link_keeps_the_mode_and_syncs_first(library, monkeypatch, words):
    real, link, at_sync = Path("real"), Path("link"), []
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    monkeypatch.setattr(os, "fsync", lambda _: at_sync.append(real.read_bytes()))
    run(*words, link, "--force")
    assert link.is_symlink() and real.read_bytes() != b"old" and at_sync == [b"old"]
    assert real.stat().st_mode & 0o777 == 0o640


def test_a_failed_save_keeps_the_old_file(monkeypatch, tmp_path):
    def full(_):
        raise OSError(errno.ENOSPC, "")

    (file := tmp_path / "sheet.md").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space"):
        save_file(file, b"new", overwrite=True)
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == b"old"


@linux
def test_a_backup_does_not_replace_a_pipe(library):
    os.mkfifo("pipe")
    assert "a device or a pipe" in run("backup", "pipe", "--force", status=1).stderr


@pytest.mark.parametrize("old", [False, True], ids=["with a log", "of an old version"])
def test_a_write_protected_database_is_read_and_left_alone(library, monkeypatch, tmp_path, old):
    (folder := tmp_path / "locked").mkdir()
    library.sheets.save(sample("cat"))
    shutil.copyfile(FROZEN / "0001.db" if old else library.database.path, folder / "z.db")
    if not old:
        shutil.copyfile(f"{library.database.path}-wal", folder / "z.db-wal")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    # Modes do not hold root back, so the folder is compared afterwards.
    monkeypatch.setattr(os, "access", lambda path, mode: (Path(path), mode) != (folder, os.W_OK))
    monkeypatch.setenv("ZOIDSHEET_DB", str(folder / "z.db"))
    assert "Test Cat" in run("export", "Test Cat", "-f", "md").stdout
    run("backup", "copy.db")
    with closing(sqlite3.connect("copy.db")) as link:
        assert ("Test Cat",) in link.execute("SELECT name FROM zoid")
    assert "is read-only" in run("play", HIT, "--save", status=1).stderr
    assert "is read-only" in run(status=1).stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_sqlite_is_given_a_windows_share_without_a_host():
    assert sqlite_address(PureWindowsPath(r"\\nas\game\z.db")) == "file:////nas/game/z.db"
    assert sqlite_address(PureWindowsPath(r"C:\a b\z.db")) == "file:///C:/a%20b/z.db"


@pytest.mark.parametrize(("platform", "setting"), [("win32", None), ("linux", "1")])
def test_the_kitty_protocol_is_left_on_only_on_windows(monkeypatch, platform, setting):
    monkeypatch.delenv("TEXTUAL_DISABLE_KITTY_KEY", raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    runpy.run_path(app.__file__)
    assert os.environ.get("TEXTUAL_DISABLE_KITTY_KEY") == setting


def test_windows_device_names_are_never_suggested_and_are_refused_there(monkeypatch):
    suggested = map(portable_name, ["con.pdf", "NUL", "com1.a.b", "condor.pdf"])
    assert list(suggested) == ["con_.pdf", "NUL_", "com1_.a.b", "condor.pdf"]
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(UserError, match="for a device"):
        save_file(Path("nul.md"), b"")


def test_windows_gets_at_most_61_workers(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert (worker_count(500, 128), worker_count(3, 128)) == (61, 3)


def test_a_backslash_names_a_new_folder_on_windows(monkeypatch):
    monkeypatch.setattr(os, "sep", "\\")
    assert names_folder("new\\") and names_folder("new/") and not names_folder("new")
