"""The regression-companion command. Downloads go to a server of our own on loopback."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import patch

import pytest

import run
from helpers import cli
from helpers.data import download
from helpers.data.folder import DATA_SETS
from tools.notebooks import ROOT

CONTENT = b"60 170\n" * 1000
HASH = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path == "/gone":
            return self.send_error(404)
        if self.path == "/busy" and self.server.asked.count("/busy") < 3:
            return self.send_error(503)
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"/cut": CONTENT[:100], "/wrong": CONTENT[::-1]}.get(self.path, CONTENT))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """A server with files named for their fate, as the only source of the download command."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, names = [], ["gone", "cut", "wrong", "mine", "busy", "good"]
        sources = [
            download.Source(n, f"http://127.0.0.1:{server.server_port}/{n}", HASH) for n in names
        ]
        monkeypatch.setattr(download, "SOURCES", sources)
        monkeypatch.setattr(download, "PAUSES", (0, 0))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_failures_leave_nothing_behind_and_stop_nothing(server, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("COURSE_DATA", str(tmp_path))
    (tmp_path / "mine").write_bytes(b"edited")
    assert cli.main(["download"]) == 1
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {
        "mine": b"edited",
        "busy": CONTENT,
        "good": CONTENT,
    }
    assert [server.asked.count(name) for name in ("/gone", "/wrong", "/cut")] == [1, 1, 3]
    said = capsys.readouterr().out
    for name in "gone", "cut", "wrong":
        assert f"{name}: FAILED" in said and f"save it as {tmp_path / name}" in said
    assert "checksum" in said and "mine: kept yours" in said
    cli.main(["download"])
    assert server.asked.count("/good") == 1 and "/mine" not in server.asked


def test_every_file_that_a_loader_reads_has_a_source():
    assert sorted(s.name for s in download.SOURCES) == sorted(sum(DATA_SETS.values(), []))


def test_copying_restores_what_is_missing_and_keeps_what_was_changed(tmp_path, capsys):
    folder = tmp_path / "my notes"
    assert cli.main(["copy", str(folder)]) == 0
    changed, removed, *others = sorted(folder.iterdir())
    changed.write_text("my work")
    removed.unlink()
    assert cli.main(["copy", str(folder)]) == 0
    assert changed.read_text() == "my work" and removed.exists() and len(others) == 9
    assert "Copied 1 notebooks" in capsys.readouterr().out


def test_copying_onto_a_file_is_refused(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    assert cli.main(["copy", str(tmp_path / "file")]) == 1
    assert "Cannot copy" in capsys.readouterr().err


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """What JupyterLab is started with, from an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.main", (arguments := []).extend)
    return arguments


@pytest.mark.parametrize(
    ("typed", "folder", "passed_on"),
    [
        ("--no-browser", "regression-notebooks", "--no-browser"),
        ("--port 8890", "regression-notebooks", "--port=8890"),
        ("open --port 8890", "regression-notebooks", "--port=8890"),
        ("open --port=8890 mine", "mine", "--port=8890"),
        ("open --no-browser mine --ip 127.0.0.1", "mine", "--no-browser --ip=127.0.0.1"),
        ("open --ServerApp.port 8890 8891", "8891", "--ServerApp.port=8890"),
    ],
)
def test_options_reach_jupyter_and_make_no_folder(opened, tmp_path, typed, folder, passed_on):
    assert cli.main(typed.split()) == 0
    assert [path.name for path in tmp_path.iterdir()] == [folder]
    assert (tmp_path / folder / "00_start_here.ipynb").exists()
    assert opened[0] == f"--ServerApp.root_dir={(tmp_path / folder).resolve()}"
    assert opened[1:] == ["--LabApp.default_url=/lab/tree/00_start_here.ipynb", *passed_on.split()]


def test_inside_its_own_folder_the_command_opens_that_folder(opened, tmp_path):
    cli.main(["copy", "."])
    before = sorted(tmp_path.iterdir())
    assert cli.main([]) == 0
    assert opened[0] == f"--ServerApp.root_dir={tmp_path.resolve()}"
    assert sorted(tmp_path.iterdir()) == before


def test_a_students_own_helpers_file_gets_a_clear_word(tmp_path, capsys):
    (tmp_path / "helpers.py").write_text("mine = 1")
    cli.main(["copy", str(tmp_path)])
    assert f"Rename your {tmp_path / 'helpers.py'}" in capsys.readouterr().out


def test_the_install_exposes_nothing_but_helpers(tmp_path):
    names = "helpers", "run", "tools", "tests", "benchmarks", "notebooks"
    program = f"from importlib.util import find_spec; print(*filter(find_spec, {names}))"
    found = subprocess.check_output([sys.executable, "-I", "-c", program], cwd=tmp_path, text=True)
    assert found.split() == ["helpers"]


def test_the_launcher_works_in_a_copy_that_git_ignores(monkeypatch):
    monkeypatch.setattr(run, "install", lambda *_, **__: None)
    monkeypatch.setenv("PATH", os.environ["PATH"])
    with patch("subprocess.Popen") as start:
        run.main(["--port", "8890"])
    assert start.call_args.args[0][-4:] == [str(ROOT / "my-notebooks"), "open", "--port", "8890"]
    assert "/my-notebooks/" in (ROOT / ".gitignore").read_text().split()


@pytest.mark.parametrize(
    ("option", "text"), [("--help", "download"), ("--version", "companion 0.")]
)
def test_help_and_version(option, text, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([option])
    assert text in capsys.readouterr().out


def test_the_quick_installer_is_given_the_mirror_that_pip_uses(monkeypatch, tmp_path):
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = file:///global\ntrusted-host = mirror.test\n"
        "[install]\nindex-url = file:///install\nfind-links =\n    /one\n    /two\n"
    )
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setattr(run, "PIP", [sys.executable, "-m", "pip"])
    settings = run.uv_settings()
    assert settings["UV_DEFAULT_INDEX"] == "file:///install"
    assert (settings["UV_FIND_LINKS"], settings["UV_INSECURE_HOST"]) == ("/one,/two", "mirror.test")
    monkeypatch.setenv("PIP_INDEX_URL", "file:///variable?a=b")
    assert run.uv_settings()["UV_DEFAULT_INDEX"] == "file:///variable?a=b"
