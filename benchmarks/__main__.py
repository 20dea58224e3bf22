import sys

from benchmarks import odds, trials

BENCHMARKS = {
    "infinity-odds": odds.infinity_odds,
    "zoids-odds": odds.zoids_odds,
    "trials": trials.speed,
    "bot": trials.strength,
    "starters": trials.starters,
}

if __name__ == "__main__":
    if unknown := [name for name in sys.argv[1:] if name not in BENCHMARKS]:
        sys.exit(f"No benchmark is called {unknown[0]}. There are: {', '.join(BENCHMARKS)}.")
    for name in sys.argv[1:] or BENCHMARKS:
        for what, figure in BENCHMARKS[name]():
            print(f"| {what} | {figure} |", flush=True)
