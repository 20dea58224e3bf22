"""An encounter as a file, for another GM."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from rules.zoids.ruleset import RuleSet
from sheets.audience import shared
from sheets.battles.lineup import Pick, TrooperPick
from sheets.campaign.encounter import ENCOUNTER, Encounter, encounter_from, stored_encounters
from sheets.exports.formats import Export
from sheets.exports.pages import Options
from sheets.files.limits import FORMAT
from sheets.files.reading import INVALID, Reader, hints_of, squash
from sheets.files.sheet_reader import check_format, value_under
from sheets.files.writing import plain
from sheets.games import GAMES, ZOIDS
from sheets.library import Library
from sheets.problems import InputError
from sheets.scripts.reader import script_specials
from sheets.store.battle_store import Briefing

_BRIEFING = tuple(hints_of(Briefing))


def is_encounter(data: Any) -> bool:
    return isinstance(data, Mapping) and squash(str(value_under(data, "kind"))) == ENCOUNTER


def encounter_export(encounter: Encounter) -> Export:
    def content(options: Options) -> bytes:
        told = plain(encounter.briefing)
        if not options.with_secrets:
            del told["private_notes"]
        zoids = {"house_rules": encounter.rules, "map": encounter.board}
        data = {"kind": ENCOUNTER, "format": FORMAT, "system": encounter.system}
        data |= {"name": encounter.name, **told}
        data |= plain(zoids) if encounter.system == ZOIDS.system else {}
        data["unit"] = plain(shared(encounter.picks))
        return tomli_w.dumps(data, multiline_strings=True).encode()

    def caveats(options: Options) -> list[str]:
        if not encounter.briefing.private_notes:
            return ["gms_file"]
        return ["gms_file", "with_private_notes" if options.with_secrets else "private_notes"]

    return Export("toml", content, caveats)


def read_encounter(library: Library, data: Any, path: Path) -> Encounter:
    """As in a script, a sheet or a map may be written out, named, or in a file beside it."""
    specials, own_kinds = script_specials(path.parent, library.find, None)
    reader = Reader(specials)
    keys = ("kind", "format", "system", "name", "house_rules", "map", "unit", *_BRIEFING)
    top = reader.keyed(keys, data, ())
    check_format(reader, top.get("format"), ())
    system = reader.one_of("system", GAMES, top.get("system") or ZOIDS.system, ("system",))
    rules = reader.read(RuleSet, top.get("house_rules", {}), ("house_rules",))
    own_kinds.update({} if rules is INVALID else rules.kinds)
    row: Any = Pick if system == ZOIDS.system else TrooperPick
    encounter = Encounter(
        reader.read(str, top.get("name") or path.stem, ("name",)),
        reader.read(tuple[row, ...], top.get("unit", []), ("unit",)),
        rules,
        system,
        reader.read(hints_of(Encounter)["board"], top.get("map"), ("map",)),
        reader.record(Briefing, {key: top[key] for key in _BRIEFING if key in top}, ()),
    )
    if reader.failed:
        raise InputError(reader.problems, str(path))
    return encounter


def is_stored(library: Library, encounter: Encounter) -> bool:
    """Notes that the file leaves out are no difference."""

    def essence(own: Encounter) -> Encounter:
        notes = own.briefing.private_notes if encounter.briefing.private_notes else ""
        briefing = replace(own.briefing, private_notes=notes)
        return replace(own, name="", order=0, briefing=briefing, picks=shared(own.picks))

    alike = (own for own in stored_encounters(library) if own.name.startswith(encounter.name))
    arrived = essence(encounter_from(library, plain(encounter)))
    return any(essence(encounter_from(library, own.data)) == arrived for own in alike)
