"""Drive a private JupyterLab, or Notebook 7, on this computer through headless Chromium."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BROWSER = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
LAB_ROUTE, NOTEBOOK_ROUTE = "lab/tree", "notebooks"
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell drawn
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@dataclass
class Lab:
    page: Any
    address: str
    token: str
    folder: Path
    route: str  # where this application shows a notebook

    def open(self, name: str) -> None:
        """Open a notebook of `folder` on its own, and wait for its kernel."""
        self.page.goto(f"{self.address}{self.route}/{name}?reset&token={self.token}")
        panel = "window.jupyterapp?.shell.currentWidget"
        ready = f"{panel}?.sessionContext?.session?.kernel?.status === 'idle'"
        self.page.wait_for_function(ready, timeout=60_000)

    def command(self, name: str) -> None:
        self.page.evaluate("id => window.jupyterapp.commands.execute(id).then(() => 0)", name)

    def run(self, name: str) -> None:
        """Open a notebook, run all its cells, and wait for the last."""
        self.open(name)
        if self.route == LAB_ROUTE:
            self.command("application:toggle-left-area")
        self.command("notebook:run-all-cells")

    def close_notebook(self) -> None:
        self.page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")


@contextmanager
def chromium() -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        page = browser.new_page(viewport={"width": 1200, "height": 1000})
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        browser.close()


@contextmanager
def open_lab(folder: Path | None = None, notebook_7: bool = False) -> Iterator[Lab]:
    """Start the project's own command on `folder`, or else on a scratch copy of the notebooks.

    With `notebook_7`, start `jupyter notebook` instead, on a folder that holds them already.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, folder = Path(scratch), folder or Path(scratch) / "work"
        for plugin, values in SETTINGS.items():
            file = home / "settings" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        private = {
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        }
        module = ["notebook"] if notebook_7 else ["helpers.cli", "open"]
        command = [sys.executable, "-m", *module, str(folder), "--no-browser"]
        command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--allow-root")
        with (home / "log").open("wb") as log:
            server = subprocess.Popen(command, env=os.environ | private, stdout=log, stderr=log)
        try:
            details = server_details(home)
            with chromium() as page:
                route = NOTEBOOK_ROUTE if notebook_7 else LAB_ROUTE
                yield Lab(page, details["url"], details["token"], folder, route)
        finally:
            server.terminate()
            server.wait(30)


def server_details(home: Path) -> dict[str, Any]:
    for _ in range(300):
        time.sleep(0.2)
        if "is running at" in (home / "log").read_text(encoding="utf-8"):
            return json.loads(next((home / "runtime").glob("jpserver-*.json")).read_bytes())
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text(encoding='utf-8')}")
