import re
from dataclasses import replace
from html.parser import HTMLParser
from io import BytesIO

import pdfplumber
import pytest

from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Condition, Part, PartKind, Weapon, WeaponKind, WeaponWear, Zoid
from sheets.exports.formats import FORMATS
from sheets.exports.layout import panels
from sheets.exports.layout.document import leaves_of
from sheets.exports.layout.model import Matrix, Panel, PrintedTable, Track, boxes
from sheets.exports.layout.zoid import speed_marks
from sheets.exports.pages import Options, Page, Paper
from sheets.files.rule_sets import default_rules
from sheets.files.starters import find_starter, starters
from sheets.record.blocks import Grid
from sheets.wording import LANGUAGES, catalogue, say, speaking
from tests.sheets.awkward import AWKWARD, HOSTILE, MINA, PAGE
from tests.sheets.golden import assert_golden

MARGIN = 28
"""10 mm, in points."""


def pdf_pages(pages, **options):
    return pdfplumber.open(BytesIO(FORMATS["pdf"].content(pages, Options(**options)))).pages


def html(pages, **options):
    return FORMATS["html"].content(pages, Options(**options)).decode()


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


def letters(printed):
    """In the order in which they were set, so that a wrapped name stays in one piece."""
    return squeezed("".join(char["text"] for page in printed for char in page.chars))


class Parsed(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


def pieces(page, kind):
    (leaf,) = leaves_of([page], Options())
    sections = [section for section in leaf.sections if isinstance(section, Panel)]
    return [piece for section in sections for piece in section.pieces if isinstance(piece, kind)]


def test_the_awkward_pdf_reads_as_ever():
    (page,) = pdf_pages([PAGE])
    assert_golden("awkward.pdf.txt", page.extract_text() + "\n")


def test_the_awkward_html_is_written_as_ever():
    assert_golden("awkward.html", html([PAGE]))


def test_japanese_is_set_in_one_embedded_font():
    with speaking("ja"):
        (page,) = pdf_pages([PAGE])
    assert "ゼロ" in letters([page])
    (font,) = (font.resolve() for font in page.page_obj.resources["Font"].values())
    descriptor = font["DescendantFonts"][0].resolve()["FontDescriptor"].resolve()
    assert "NotoSansJP" in descriptor["FontName"].name
    assert len(descriptor["FontFile3"].resolve().get_data()) > 1000


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (595, 842)), (Paper.LETTER, (612, 792))])
def test_the_paper_has_its_size(paper, size):
    (page,) = pdf_pages([Page(MINA)], paper=paper)
    assert (round(page.width), round(page.height)) == size
    assert f"size: {paper};" in html([Page(MINA)], paper=paper)


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_starter_with_a_pilot_and_the_reference_take_a_page_of_the_shorter_paper(code):
    with speaking(code):
        zoids = [Page(s, find_starter("ace"), True) for s in starters() if isinstance(s, Zoid)]
        zoids = [page for page in zoids if not page.sheet.modifications]
        assert len(pdf_pages(zoids, paper=Paper.LETTER, reference=True)) == len(zoids) + 1 > 2


def test_an_outsize_zoid_flows_on_and_nothing_leaves_the_page():
    legs = [Part(f"Leg {n}.", PartKind.LEG, armor=1, core=1, id=f"l{n}") for n in range(44)]
    guns = [Weapon(f"Gun {n}.", WeaponKind.RANGED, id=f"g{n}") for n in range(29)]
    guns.append(Weapon("M" * 200, WeaponKind.RANGED, ammo=9999, id="long"))
    zoid = Zoid(
        "W" * 150 + "長" * 50,
        top_speed=200,
        notes="n" * 400,
        parts=(Part("B" * 200, PartKind.BODY, armor=999, id="body"), *legs),
        weapons=tuple(guns),
        condition=Condition(weapons={"long": WeaponWear(rounds_spent=1)}),
    )
    printed = pdf_pages([Page(zoid)])
    assert len(printed) > 1
    text = letters(printed)
    wanted = [named.name for named in (zoid, *zoid.parts, *guns)] + [zoid.notes, "9998/9999"]
    assert [name for name in wanted if squeezed(name) not in text] == []
    for page in printed:
        for mark in (*page.chars, *page.rects, *page.curves):
            assert MARGIN <= mark["x0"] <= mark["x1"] <= page.width - MARGIN
            assert MARGIN / 2 <= mark["top"] <= mark["bottom"] <= page.height - MARGIN / 2


def test_users_text_stays_text():
    name = " ".join([*HOSTILE, '"><img src=x>', "{{ 7*7 }}", "$x$ *b* // \\"])
    zoid = Zoid(
        name,
        notes=name,
        extra={name: name},
        parts=(Part(name, PartKind.BODY),),
        weapons=(Weapon(name),),
    )
    pages = [Page(zoid), Page(replace(find_starter("duelist"), name=name))]
    assert letters(pdf_pages(pages)).count(squeezed(name)) == 7
    parsed = Parsed(html(pages))
    assert parsed.text.partition("@page")[2].count(name) == 7
    assert not parsed.tags & {"script", "img", "link"}
    assert not parsed.attributes & {"src", "href"}


def test_damage_is_already_ticked():
    # Body 8 armor and 4 core, the wrecked tail's 5 and 7, 5 rounds, and 3 spirit.
    assert html([PAGE]).count(" checked>") == 8 + 4 + 5 + 7 + 5 + 3


@pytest.mark.parametrize(
    ("now", "whole", "count", "ticked"),
    [(7, 12, 12, 5), (0, 0, 0, 0), (9, 6, 9, 0), (1, 9999, 50, 49), (0, 9999, 50, 50)],
)
def test_boxes_are_few_and_the_last_goes_with_the_last_point(now, whole, count, ticked):
    gauge = boxes("", now, whole)
    assert (gauge.count, gauge.ticked, bool(gauge.scale)) == (count, ticked, whole == 9999)


def test_weapons_have_their_targets_ready():
    (table,) = pieces(Page(AWKWARD, MINA), PrintedTable)
    # The gun is (7+7)/2 +1, a blade (8+9)/2, and unarmed adds a third of the 5 mobility left.
    assert [line.cells[2].text for line in table.lines] == ["8", "8", "8", "9"]
    assert [line.struck for line in table.lines] == [False, True, True, False]


def test_the_speed_track_has_a_modifier_for_every_three_hexes_up_to_five():
    zoid = replace(AWKWARD, top_speed=18, condition=Condition(losses={"top_speed": 2}))
    (track,) = pieces(Page(zoid), Track)
    assert [(s.marks[0].text, *s.modifiers) for s in track.stretches] == [
        ("0", "+1", "0"),
        ("1", "0", "0"),
        *((str(3 * n), f"-{n}", f"+{n}") for n in range(1, 6)),
    ]
    assert [m.text for s in track.stretches for m in s.marks if m.lost] == ["17", "18"]


def test_the_core_damage_table_has_the_zoids_kinds_of_part():
    (table,) = pieces(Page(find_starter("Pteras")), Matrix)
    assert table.columns == ("1-3", "4", "5", "6")
    assert table.rows == [
        ("head", "nothing", "Sensor range -2", "Attack -1", "Evasion -1"),
        ("body", "nothing", "Output -1", "Acceleration -1", "Mobility -1"),
        ("wing, leg", "nothing", "Jump -1", "Top speed -1", "Mobility -1"),
    ]
    assert "Core damage" not in html(
        [PAGE], rules=replace(default_rules(), core_damage_table=False)
    )


def test_only_a_flyer_has_an_altitude_and_its_bonus():
    text = Parsed(html([Page(find_starter("Pteras"))])).text
    assert "Altitude" in text and "+1 to shoot and to dodge" in text
    assert "check at 16," in text  # Piloting 7, two wings and mobility 7.
    assert "Altitude" not in html([PAGE])


def test_a_letter_that_the_font_lacks_is_one_glyph_of_another():
    (page,) = pdf_pages([Page(Pilot("źČőș z\u0301 e\u0301ō"))])
    title = [char for char in page.chars if char["size"] > 18 and char["text"].strip()]
    assert [char["text"] for char in title] == list("źČőșźéō")
    assert ["DejaVu" in char["fontname"] for char in title] == [True] * 5 + [False] * 2


def test_a_sheet_that_would_spill_a_few_lines_stays_on_its_page():
    (page,) = pdf_pages([Page(find_starter("Hayate"))], paper=Paper.LETTER)
    assert "Changedfromstock" in letters([page])


def test_a_ledgers_spare_width_goes_to_its_words():
    grid = Grid("Ledger", ("Date", "Title", "Money"), [("2026-01-02", "Job", "+30,000")])
    (table,) = panels.plain_panel(grid).pieces
    assert [column.title for column in table.columns if column.share] == ["Title"]


def test_any_top_speed_fits_the_track():
    for top in range(1000):
        marks = speed_marks(top)
        assert (marks[0], marks[-1]) == (0, top)
        assert len(marks) <= 28


def test_a_pilot_is_printed_once_and_only_if_asked_for():
    assert "Strength" not in html([Page(AWKWARD, MINA)])
    assert html([Page(AWKWARD, MINA, True), Page(MINA)]).count("Strength") == 1


def test_cards_share_a_page():
    cards = [Page(find_starter("duelist")), Page(find_starter("berserker"))]
    (page,) = pdf_pages(cards, reference=True)
    assert all(card.sheet.name in page.extract_text() for card in cards)


def test_the_reference_has_every_action_and_says_whose_the_tables_are():
    text = Parsed(html([Page(MINA)], reference=True)).text
    actions = [key for key in catalogue() if key.startswith("about_action.")]
    assert [key for key in actions if say(key) not in text] == ["about_action.acrobatic"]
    assert "zoidsheet's own rulings" in text
    house = replace(default_rules(), location={**default_rules().location, "7": ("tail",)})
    text = Parsed(html([Page(AWKWARD)], rules=house, reference=True)).text
    assert text.count("The group's own tables") == 2
    assert "zoidsheet's own rulings" not in text


def test_any_number_of_wordy_tables_is_laid_out(monkeypatch):
    tables = [
        Grid(f"Table {n}", ("2D6", ""), [(str(r), f"{n}/{r} " + "far " * 35) for r in (2, 7, 12)])
        for n in range(7)
    ]
    monkeypatch.setattr(panels, "location_tables", lambda rules, zoid: tables)
    results = [squeezed(result) for table in tables for _, result in table.rows]
    for text in (letters(pdf_pages([PAGE])), squeezed(html([PAGE]))):
        assert all(result in text for result in results)
