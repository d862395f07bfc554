"""Open the built site in headless Chromium, for its tests and its benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from . import SITE

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def served() -> Iterator[str]:
    """The site's address on this computer. It lies below the root, as it does on GitHub Pages."""
    handler = partial(QuietHandler, directory=str(SITE.parent))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SITE.name}"
        finally:
            server.shutdown()


def file_at(url: str) -> Path:
    """The file behind a file URL, or behind an address that `served` answers."""
    path = urlsplit(url).path
    return Path(url2pathname(path)) if url.startswith("file:") else SITE.parent / path.lstrip("/")


def visit(page: Any, url: str) -> list[str]:
    """Open a page, wait until it is typeset and quiet, and list what it has asked for."""
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    page.evaluate(
        "Promise.all([window.MathJax?.startup.promise, document.fonts.ready]).then(_ => 0)"
    )
    page.wait_for_load_state("networkidle")
    return requests


def megabytes(files: Any) -> float:
    return sum(file.stat().st_size for file in set(files) if file.is_file()) / 1e6
