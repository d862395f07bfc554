"""The regression-companion command. Downloads go to a server of our own on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from helpers import cli
from helpers.data import download
from helpers.data.folder import DATA_SETS

CONTENT = b"60 170\n" * 1000
HASH = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path == "/gone":
            return self.send_error(404)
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
        server.asked, names = [], ["gone", "cut", "wrong", "mine", "good"]
        sources = [
            download.Source(n, f"http://127.0.0.1:{server.server_port}/{n}", HASH) for n in names
        ]
        monkeypatch.setattr(download, "SOURCES", sources)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_failures_leave_nothing_behind_and_stop_nothing(server, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("COURSE_DATA", str(tmp_path))
    (tmp_path / "mine").write_bytes(b"edited")
    assert cli.main(["download"]) == 1
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {
        "mine": b"edited",
        "good": CONTENT,
    }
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
    assert changed.read_text() == "my work" and removed.exists() and len(others) == 8
    assert capsys.readouterr().out.count("Kept your") == 1


def test_copying_onto_a_file_is_refused(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    assert cli.main(["copy", str(tmp_path / "file")]) == 1
    assert "Cannot copy" in capsys.readouterr().err


def test_the_bare_command_copies_and_opens(tmp_path, monkeypatch):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.main", opened.extend)
    assert cli.main(["--no-browser"]) == 0
    assert (tmp_path / "regression-notebooks" / "00_start_here.ipynb").exists()
    assert opened[1:] == ["--LabApp.default_url=/lab/tree/00_start_here.ipynb", "--no-browser"]


@pytest.mark.parametrize(
    ("option", "text"), [("--help", "download"), ("--version", "companion 0.")]
)
def test_help_and_version(option, text, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([option])
    assert text in capsys.readouterr().out
