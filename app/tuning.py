"""Settings of the interpreter that make the program start and answer sooner."""

import gc
import sys
from importlib import import_module

_SOON_NEEDED = ("app.editor.opening", "app.sheet.screen", "app.combat.opening")


def for_starting() -> None:
    # At Python's default threshold of 700, garbage collection takes a sixth of the start-up.
    gc.set_threshold(500_000)
    # Textual reads keys and writes frames in threads, which would each wait 5 ms for their turn.
    sys.setswitchinterval(0.0005)


def for_playing() -> None:
    """Import deferred modules and tune the GC. Runs in the background once the roster shows."""
    for name in _SOON_NEEDED:
        import_module(name)
    import_module("sheets.store.codec").prepare()
    # What is loaded by now is never freed, so spare the collector from scanning it.
    gc.freeze()
    gc.set_threshold(10_000, 10, 100)
