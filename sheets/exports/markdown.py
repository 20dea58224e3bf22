"""A record sheet as Markdown."""

import re
from collections.abc import Sequence

from sheets.record.blocks import Block, Grid, Passage, Record

_MARKUP = re.compile(r"([\\`*_\[\]|#~$])")
_LIST_OPENING = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=]+(?:\s|$)))")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def inline(text: str) -> str:
    """Escape users' text so that neither Markdown nor HTML interprets it."""
    return _MARKUP.sub(r"\\\1", text).translate(_ENTITIES).replace("\n", "<br>")


def prose(text: str) -> str:
    lines = (_LIST_OPENING.sub(r"\1\\", inline(line.strip()), 1) for line in text.split("\n"))
    return "  \n".join(lines)


def _table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(map(inline, cells)) + " |"

    return "\n".join([line(columns), "|" + " --- |" * len(columns), *map(line, rows)])


def _block(block: Block) -> str:
    if isinstance(block, Passage):
        body = prose(block.text)
    elif isinstance(block, Grid):
        body = _table(block.columns, block.rows)
    else:
        body = _table([label for label, _ in block.items], [[value for _, value in block.items]])
    return f"## {inline(block.title)}\n\n{body}"


def to_markdown(records: Sequence[Record]) -> str:
    sections = []
    for record in records:
        sections += [
            f"# {inline(record.title)}",
            prose(record.subtitle),
            *map(_block, record.blocks),
        ]
    return "\n\n".join(sections) + "\n"
