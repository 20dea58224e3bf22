"""Prints each figure as a row of a Markdown table."""

import os
import sys

from benchmarks import files, odds, phones, screens, timing, trials

BENCHMARKS = {
    "machine": timing.machine,
    "start": screens.start,
    "first-use": screens.first_use,
    "battle": screens.battle,
    "keys": screens.keys,
    "phones": phones.reach,
    "search": screens.search,
    "editor": screens.editor,
    "pdf": screens.pdf,
    "import": files.importing,
    "scripts": files.scripts,
    "nonsense": files.nonsense,
    "zoids-odds": odds.zoids_odds,
    "infinity-odds": odds.infinity_odds,
    "trials": trials.speed,
    "decisions": trials.decisions,
    "bot": trials.strength,
    "starters": trials.starters,
}

if __name__ == "__main__":
    if unknown := [name for name in sys.argv[1:] if name not in BENCHMARKS]:
        sys.exit(f"No benchmark is called {unknown[0]}. There are: {', '.join(BENCHMARKS)}.")
    # An installed program has cached bytecode, so measure with it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in sys.argv[1:] or BENCHMARKS:
        for what, figure in BENCHMARKS[name]():
            print(f"| {what} | {figure} |", flush=True)
