"""Set up a local environment in .venv, then open JupyterLab or run one of the project's jobs.

    python run.py              open your copy of the notebooks, in my-notebooks
    python run.py open FOLDER  open a copy of them in another folder
    python run.py update       bring your copy up to this version, with your work in it
    python run.py handout DIR  write worksheets, as a course for nbgrader
    python run.py download     fetch the courses' own data files
    python run.py test         unit tests, then every cell of every notebook
    python run.py refresh      rerun the notebooks on stand-in data and store their outputs
    python run.py release      record this version's notebooks, for later updates
    python run.py benchmark    time the methods, sliders and notebooks beside their peers
    python run.py book         build the static site in build/book

Further arguments go to the job, as in: python run.py test -k ridge
"""

import ast
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP: list[str | Path] = [PYTHON, "-P", "-m", "pip", "--disable-pip-version-check"]
UV = "uv==0.14.0"
# pip's settings on where packages come from: uv's variable for each, and what separates its values.
PIP_TO_UV = {
    "index-url": ("UV_DEFAULT_INDEX", " "),
    "extra-index-url": ("UV_INDEX", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "no-index": ("UV_OFFLINE", " "),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "cert": ("SSL_CERT_FILE", " "),
    "proxy": ("ALL_PROXY", " "),
}

# A student's jobs go to the regression-companion command, and run in the current folder.
# -P keeps a helpers.py in that folder from hiding our package.
STUDENT_JOBS = ["open", "update", "handout", "download"]
COMMAND = """import sys, helpers.cli
sys.exit(helpers.cli.main(sys.argv[2:], usual=sys.argv[1], command="python run.py"))"""
# The project's own jobs: the module to run, and the further requirements that it needs.
JOBS = {
    "test": ("pytest", []),
    "refresh": ("tools.refresh", []),
    "release": ("tools.release", []),
    "benchmark": ("benchmarks", [".ci/requirements.txt", "benchmarks/requirements.txt"]),
    "book": ("tools.book", ["docs/requirements.txt"]),
}


def uv_settings() -> dict[str, str]:
    """The user's pip configuration, as variables for uv, which would ignore a mirror set there."""
    lines = subprocess.check_output([*PIP, "config", "list"], text=True).splitlines()
    given = dict(line.split("=", 1) for line in lines)
    settings = {"UV_INDEX_STRATEGY": "unsafe-best-match"}  # all indexes count alike, as in pip
    for section in "global", "install", ":env:":  # the later overrules the earlier
        for name, (variable, separator) in PIP_TO_UV.items():
            if value := given.get(f"{section}.{name}"):
                settings[variable] = separator.join(ast.literal_eval(value).split())
    return settings


def install(requirements: str, pins_only: bool = False) -> None:
    """Install a requirements file, unless that very list was installed for this folder before.

    With `pins_only`, install just this package and what it needs, in the file's versions.
    """
    lists = [(ROOT / name).read_text(encoding="utf-8") for name in (requirements, "pyproject.toml")]
    wanted = "\n".join([str(ROOT), *lists])
    whole = ENVIRONMENT / ("installed-" + requirements.replace("/", "-"))
    receipt = whole.with_name(whole.name + "-pins") if pins_only else whole
    for file in receipt, whole:  # the whole list includes what the lessons need
        if PYTHON.exists() and file.exists() and file.read_text(encoding="utf-8") == wanted:
            return
    if not PYTHON.exists() or not any(ENVIRONMENT.glob("installed-*")):
        print("Making a private Python environment in .venv. This happens once.", flush=True)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    what: list[str | Path] = ["-r", requirements]
    if pins_only:
        (ENVIRONMENT / "pins.txt").write_text(lists[0].replace("-e .", ""), encoding="utf-8")
        # The editable install needs editables, which uv does not learn from pyproject.toml.
        what = ["-c", Path(".venv", "pins.txt"), "-e", ".", "editables"]
    print(f"Installing {'the lessons' if pins_only else requirements}.", flush=True)
    # uv is several times quicker. Where it is not to be had, or cannot log in, pip does the job.
    if subprocess.call([*PIP, "install", "-q", UV]) or subprocess.call(
        [PYTHON, "-m", "uv", "pip", "install", *what], cwd=ROOT, env=os.environ | uv_settings()
    ):
        print("Trying again with pip, which takes about a minute.", flush=True)
        if subprocess.call([*PIP, "install", *what], cwd=ROOT):
            sys.exit(
                "The installation failed; the reason is above. Run the command again to retry."
            )
    receipt.write_text(wanted, encoding="utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python runs first)
        sys.exit(f"Python 3.11 or newer is needed; this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    job = arguments.pop(0) if arguments and not arguments[0].startswith("-") else "open"
    if job in STUDENT_JOBS:
        command, extras, folder = ["-P", "-c", COMMAND, str(ROOT / "my-notebooks"), job], [], None
    elif job in JOBS:
        command, extras, folder = ["-m", JOBS[job][0]], JOBS[job][1], ROOT
    else:
        sys.exit(f"There is no job called {job!r}.\n\n{__doc__}")
    for requirements in ["requirements.txt", *extras]:
        install(requirements, pins_only=job in STUDENT_JOBS)
    if os.environ.get("COURSE_DATA"):
        os.environ["COURSE_DATA"] = os.path.abspath(os.path.expanduser(os.environ["COURSE_DATA"]))
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    process = subprocess.Popen([PYTHON, *command, *arguments], cwd=folder)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # the job got the same Ctrl+C, and JupyterLab asks first
            continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
