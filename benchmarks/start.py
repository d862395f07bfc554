"""A newcomer's first command, from a fresh clone with empty caches to a running JupyterLab."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import psutil

from tools.notebooks import ROOT

from .measure import figure, header, row, verdict

OPEN = ["--no-browser", "--allow-root", "--port=0"]
WITH_PIP = [
    [sys.executable, "-m", "venv", "env"],
    ["env/bin/pip", "install", "-q", "-r", "requirements.txt"],
    ["env/bin/regression-companion", "open", "my-notebooks", *OPEN],
]


def seconds_to_lab(commands: list[list[str]]) -> float:
    """Run the commands in a new clone, until the last one says where JupyterLab is."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["git", "clone", "-q", ROOT, clone := Path(scratch, "clone")], check=True)
        places = {name: str(Path(scratch, name)) for name in ("UV_CACHE_DIR", "PIP_CACHE_DIR")}
        env = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | places
        start = perf_counter()
        for command in commands[:-1]:
            subprocess.run(command, cwd=clone, env=env, check=True, capture_output=True)
        with subprocess.Popen(
            commands[-1], cwd=clone, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            if not any(b"is running at" in line for line in process.stdout or ()):
                raise RuntimeError(f"{commands[-1]} ended without starting JupyterLab")
            seconds, parent = perf_counter() - start, psutil.Process(process.pid)
            for each in [*parent.children(recursive=True), parent]:
                each.terminate()
            process.communicate()
    return seconds


def main() -> None:
    ours, plain = seconds_to_lab([[sys.executable, "run.py", *OPEN]]), seconds_to_lab(WITH_PIP)
    header(
        "`python run.py` (s)", "`venv`, and pip on `requirements.txt` (s)", "Speed-up", "Target 4×"
    )
    row(figure(ours), figure(plain), f"{plain / ours:.1f}×", verdict(plain >= 4 * ours))
