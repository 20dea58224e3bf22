"""Known outputs, kept in `tests/golden/`. Run with UPDATE_GOLDEN=1 to write them anew."""

import os
from pathlib import Path

GOLDEN = Path(__file__).parents[1] / "golden"


def assert_golden(name, content):
    """The text or UTF-8 bytes are exactly what the file `name` holds."""
    path = GOLDEN / name
    content = content.encode() if isinstance(content, str) else content
    if os.environ.get("UPDATE_GOLDEN"):
        GOLDEN.mkdir(exist_ok=True)
        path.write_bytes(content)
    assert content.decode() == path.read_bytes().decode()
