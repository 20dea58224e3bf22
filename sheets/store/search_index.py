"""The index that finds the first matches of a search without reading the rest.

`listing` gives each sheet a place: a number that rises with its name. `gram` is a full-text
table from every run of one to three characters to the places that have it. It yields them in
order, so a search stops at its limit and sorts nothing. FTS5's own trigram tokenizer would
not find a word of one or two characters.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from sheets.kinds import KINDS

_PLACES = 2**48
_LONGEST_GRAM = 3
_ENTRY = "sort_name, id, kind, words"
_OWN_WORDS = "SELECT sort_name, id, '{kind}', keywords FROM {kind}"
# A zoid is also found by its pilot's name and player.
_ZOIDS_WORDS = """
    SELECT sort_name, id, 'zoid', keywords || coalesce(CASE pilot_id
        WHEN '' THEN (
            SELECT group_concat(' ' || keywords, '') FROM pilot WHERE pilot.name = zoid.pilot)
        ELSE (SELECT ' ' || keywords FROM pilot WHERE pilot.id = zoid.pilot_id)
    END, '') FROM zoid
"""
_SOURCES = [_ZOIDS_WORDS if kind == "zoid" else _OWN_WORDS.format(kind=kind) for kind in KINDS]
_ONE_SHEET = " UNION ALL ".join(f"{source} WHERE id = :id" for source in _SOURCES)


class _Entry(NamedTuple):
    sort_name: str
    id: str
    kind: str
    words: str


def matching(link: Connection, wanted: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    """In order, the kind and id of each sheet that has all the words wanted of its kind."""
    query = " OR ".join(f"({_all_of(kind, words)})" for kind, words in wanted.items())
    found = """
        SELECT kind, id, words FROM gram JOIN listing ON place = gram.rowid
        WHERE gram MATCH ? ORDER BY gram.rowid
    """
    for kind, sheet_id, words in link.execute(found, (query,)):
        if all(word in words for word in wanted[kind]):
            yield kind, sheet_id


def _all_of(kind: str, words: Sequence[str]) -> str:
    grams = (gram for word in words for gram in _grams(word, min(len(word), _LONGEST_GRAM)))
    return " AND ".join(dict.fromkeys(_token(kind, gram) for gram in grams)) or _token(kind, "")


def _grams(word: str, length: int) -> list[str]:
    return [word[start : start + length] for start in range(len(word) - length + 1)]


def _token(kind: str, gram: str) -> str:
    """In hexadecimal, so that the tokenizer leaves every character as it is."""
    return kind + gram.encode(errors="replace").hex()


@lru_cache(maxsize=4096)
def _word_tokens(kind: str, word: str) -> str:
    lengths = range(1, _LONGEST_GRAM + 1)
    return " ".join(_token(kind, gram) for length in lengths for gram in _grams(word, length))


def _tokens(entry: _Entry) -> str:
    """`gram` keeps no text and is given this again to forget it. A change needs a revision."""
    words = (_word_tokens(entry.kind, word) for word in entry.words.split(" "))
    return " ".join([_token(entry.kind, ""), *words])


def rebuild(link: Connection) -> None:
    link.execute("DELETE FROM listing")
    link.execute("INSERT INTO gram (gram) VALUES ('delete-all')")
    _add(link, [_Entry(*row) for source in _SOURCES for row in link.execute(source)])


def refresh(link: Connection, sheet_ids: Iterable[str]) -> None:
    """Follow these sheets, which have been added, changed or deleted."""
    outdated, new = [], []
    for sheet_id in set(sheet_ids):
        listed = link.execute(f"SELECT place, {_ENTRY} FROM listing WHERE id = ?", (sheet_id,))
        old, now = listed.fetchall(), link.execute(_ONE_SHEET, {"id": sheet_id}).fetchall()[:1]
        if [row[1:] for row in old] != now:
            outdated += [(place, _Entry(*entry)) for place, *entry in old]
            new += [_Entry(*row) for row in now]
    _remove(link, sorted(outdated))
    _add(link, new)


def _remove(link: Connection, placed: Sequence[tuple[int, _Entry]]) -> None:
    link.executemany("DELETE FROM listing WHERE place = ?", [(place,) for place, _ in placed])
    forget = "INSERT INTO gram (gram, rowid, tokens) VALUES ('delete', ?, ?)"
    link.executemany(forget, [(place, _tokens(entry)) for place, entry in placed])


def _add(link: Connection, entries: Iterable[_Entry]) -> None:
    """Spread each run of new entries over the gap between the places of its neighbours."""
    waiting, start = sorted(entries), 0
    following = """
        SELECT sort_name, id, place FROM listing WHERE (sort_name, id) > (?, ?)
        ORDER BY sort_name, id LIMIT 1
    """
    preceding = "SELECT coalesce(max(place), -1) FROM listing WHERE place < ?"
    while start < len(waiting):
        after = link.execute(following, waiting[start][:2]).fetchone()
        end, high = (bisect(waiting, after[:2]), after[2]) if after else (len(waiting), _PLACES)
        run, start = waiting[start:end], end
        free = range(link.execute(preceding, (high,)).fetchone()[0] + 1, high)
        if len(free) < len(run):
            free, moved = _cleared(link, min(high, _PLACES - 1), len(run))
            run = sorted([*run, *moved])
        step = len(free) // len(run)
        placed = list(zip(free[step // 2 :: step], run, strict=False))
        insert = f"INSERT INTO listing (place, {_ENTRY}) VALUES (?, ?, ?, ?, ?)"
        link.executemany(insert, [(place, *entry) for place, entry in placed])
        insert = "INSERT INTO gram (rowid, tokens) VALUES (?, ?)"
        link.executemany(insert, [(place, _tokens(entry)) for place, entry in placed])


def _cleared(link: Connection, around: int, more: int) -> tuple[range, list[_Entry]]:
    """Empty the smallest stretch of places that is sparse, and give it with what it held.

    Sparse is at most the square root of its size, which keeps the moves to a few for each
    entry ever added (Bender and others, "Two simplified algorithms for maintaining order").
    """
    within = "FROM listing WHERE place >= ? AND place < ?"
    for size in (2**power for power in range(1, _PLACES.bit_length())):
        ends = around // size * size, (around // size + 1) * size
        if (link.execute(f"SELECT count(*) {within}", ends).fetchone()[0] + more) ** 2 <= size:
            break
    rows = link.execute(f"SELECT place, {_ENTRY} {within} ORDER BY place", ends)
    held = [(place, _Entry(*entry)) for place, *entry in rows]
    _remove(link, held)
    return range(*ends), [entry for _, entry in held]
