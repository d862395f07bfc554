"""Print the tables of docs/benchmarks.md. Arguments choose parts; the default is all of them."""

import sys
from importlib import import_module

from tools.notebooks import stand_in_data

PARTS = ["methods", "shared", "inpainting", "circles"]
PARTS += ["checker", "tables", "notebooks", "sliders", "shared_lessons", "book", "start"]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part called {unknown.pop()!r}. The parts are {', '.join(PARTS)}.")
with stand_in_data():
    for part in sys.argv[1:] or PARTS:
        print(f"\n## {part}", flush=True)
        import_module(f"benchmarks.{part}").main()
