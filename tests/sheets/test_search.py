"""A search gives what reading every sheet would."""

from dataclasses import replace
from random import Random

import pytest

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.files.starters import starters
from sheets.forms import Asker
from sheets.kinds import person_of
from sheets.play.forms.lineup import Sides, ask_pick, ask_trooper_pick
from sheets.store.sheet_store import Stored
from sheets.text import matches, narrow, sort_key
from sheets.wording import LANGUAGES, catalogue, speaking

NAMES = ("Wolf", "wolfram", "Flow", "ライガー", "牙", "Unit 2", "Unit 10", '"OR"*', "100%", "Zoë")
QUERIES = ("w", "ol", "olf", "wolfr", "wolflow", "らい", "牙", "1 u", '"or', "%", "zoe", "o", "q")
QUERIES += ("zoid wolf", "ゾイド", "pil 2", "", "f w")


def by_reading_all(sheets, query, kind):
    def text(sheet):
        words = [sheet.name, person_of(sheet), *catalogue()[f"kind.{sheet.kind}"].values()]
        for pilot in sheets if isinstance(sheet, Zoid) else ():
            seated = pilot.id == sheet.pilot_id if sheet.pilot_id else pilot.name == sheet.pilot
            words += [pilot.name, pilot.player] if seated and isinstance(pilot, Pilot) else []
        return " ".join(words)

    found = [s for s in sheets if kind in (None, s.kind) and matches(query, text(s))]
    return [s.id for s in sorted(found, key=lambda s: (sort_key(s.name), s.id))]


def test_a_search_follows_every_change(library):
    random, store, stored = Random(1), library.sheets, []
    for step in range(25):
        name, person = random.choices(NAMES, k=2)
        seat = random.choice(["", *(s.sheet.id for s in stored if s.sheet.kind == "pilot")])
        new = [Zoid(name, pilot=person, pilot_id=seat), Pilot(name, player=person), Trooper(name)]
        added = enumerate(random.sample(new, random.randint(1, 3)))
        store.save_all([Stored(replace(sheet, id=f"{step:02}-{n}"), 0) for n, sheet in added])
        stored = [store.get(row.id) for row in store.search()]
        old = random.choice(stored)
        if step % 3:
            store.save(replace(old.sheet, name=random.choice(NAMES)), old.revision)
        else:
            store.delete(old.sheet.id)
        sheets = [store.get(row.id).sheet for row in store.search()]
        for query in random.sample(QUERIES, 4):
            kind, limit = random.choice([None, None, "zoid", "pilot"]), random.choice([None, 3])
            found = [row.id for row in store.search(query, kind, limit)]
            assert found == by_reading_all(sheets, query, kind)[:limit]


@pytest.mark.parametrize("shown_in", LANGUAGES)
@pytest.mark.parametrize("typed_in", LANGUAGES)
def test_every_starter_is_found_by_its_name_in_every_search(library, shown_in, typed_in):
    with speaking(typed_in):
        wanted = starters()
    with speaking(shown_in):
        for sheet in wanted:
            assert sheet.id in [found.id for found in library.search(sheet.name)]
            assert matches(sheet.name, sheet.name)
            query = f"Molga / {sheet.name}" if sheet.kind == "pilot" else f"{sheet.name} x2"
            ask = Asker({"zoid": query, "trooper": query})
            (ask_trooper_pick if sheet.kind == "trooper" else ask_pick)(
                ask, library, Sides([], []), None
            )
            field = next(field for field in ask.fields if field.key == sheet.kind)
            assert sheet.id in [item.value for item in field.items]


def test_a_long_vowel_is_a_minus_only_in_a_number():
    assert narrow("ー２　スモーク") == "-2 スモーク"
