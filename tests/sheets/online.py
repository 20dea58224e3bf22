"""The online formats read back as their tools read them, and sheets that try to confuse them."""

import json
import re
from dataclasses import dataclass, field
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from rules.infinity.trooper import Armament, Reach, Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Part, PartKind, Tag, Weapon, WeaponKind, Zoid
from sheets.exports.formats import FORMATS
from sheets.exports.pages import Page
from tests.sheets.awkward import HOSTILE

NAMES = (
    *HOSTILE,
    *("2D6", "1D100<=5 x", "a\n3D6", "a\u20283D6", "｛Mod｝", "{Attack}", "//Mod=9", "a :Mod+9"),
    *(
        "Mod",
        "ｍｏｄ",
        "修正",
        "name",
        "Parts",
        "a b",
        "a_b",
        "a\\nb",
        "]]>&lt;",
        "!",
        "?",
        "\x00z",
    ),
)
_PARTS = tuple(Part(name, PartKind.LEG, id=f"p{n}") for n, name in enumerate(NAMES))
_WEAPONS = tuple(
    Weapon(name, kind, accuracy=-2, ammo=3, tags=(Tag.SMASH_TAIL,), id=f"w{n}")
    for n, name in enumerate(NAMES)
    for kind in [WeaponKind.MELEE if n % 4 else WeaponKind.RANGED]
)
TRICKY_ZOID = Page(
    Zoid("2D6\n{x}", parts=(*_PARTS, Part("B", PartKind.BODY, id="b")), weapons=_WEAPONS),
    Pilot("../x", skills=dict.fromkeys(NAMES, 3), notes="\n".join(NAMES)),
    with_pilot=True,
)
TRICKY_TROOPER = Page(
    Trooper(
        "1D20",
        type="TAG",
        arm=5,
        bts=3,
        weapons=tuple(Armament(name, Reach.BS, 3, 13, id=f"w{n}") for n, name in enumerate(NAMES)),
    )
)
_VARIABLE = re.compile(r"[{｛]\s*([^{}｛｝]+?)\s*[}｝]")


@dataclass
class Loaded:
    name: str
    values: list[tuple[str, str]]
    lines: list[str]
    tables: list[str] = field(default_factory=list)

    def expand(self, line, changes=None):
        """The first of two equal labels wins. An unknown one fails here; the tools hide it."""
        values = dict(reversed(self.values)) | (changes or {})
        return _VARIABLE.sub(lambda found: str(values[found[1]]), line)


def _ccfolia(content):
    for line in content.decode().splitlines():
        data = json.loads(line)["data"]
        values = [(v["label"], str(v["value"])) for v in data["status"] + data["params"]]
        yield Loaded(data["name"], values, data["commands"].splitlines())


def _udonarium(content):
    with ZipFile(BytesIO(content)) as archive:
        for root in (fromstring(archive.read(name)) for name in archive.namelist()):
            values = [(e.get("name"), e.get("currentValue", e.text)) for e in root.iter("data")]
            yield Loaded(dict(values)["name"], values, root.findtext("chat-palette").splitlines())


def _bcdice(content):
    for section in re.split(r"(?m)^■ ", content.decode())[1:]:
        palette, *tables = section.strip().split("\n\n")
        name, *lines = palette.splitlines()
        values = [tuple(line[2:].split("=")) for line in lines if line.startswith("//")]
        yield Loaded(name, values, [line for line in lines if not line.startswith("//")], tables)


READERS = {"ccfolia": _ccfolia, "udonarium": _udonarium, "bcdice": _bcdice}


def loaded(name, pages, options=None):
    return list(READERS[name](FORMATS[name].content(pages, options)))
