"""A battle in one chat message, and what the players are not told of an encounter."""

from dataclasses import replace
from random import Random

import pytest

from rules.zoids.gm.corrections import SetPart
from rules.zoids.turn.steps import EndTurn
from sheets.battles.lineup import Pick
from sheets.battles.session import Session
from sheets.battles.trials.playing import steps
from sheets.campaign.encounter import Encounter, start_battle
from sheets.exports.battle import BATTLE_FORMATS
from sheets.exports.chat import inert, length
from sheets.files.maps import shipped_map
from sheets.files.starters import find_starter
from sheets.store.battle_store import Briefing
from tests.command import run

MOLGA, ROOKIE = find_starter("Molga"), find_starter("Rookie")


def told(kind, *flags):
    return run("export", "--battle", "Pass", "-f", kind, *flags).stdout


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_large_battle_with_long_names_fits_one_message(library, language):
    zoid = replace(MOLGA, name="@everyone **" + "🦖" * 150)
    picks = Pick("A", zoid, ROOKIE, 6), Pick("B", find_starter("Gojulas"), ROOKIE, 3)
    header = start_battle(library, Encounter("Pass", picks, board=shipped_map("ford")))
    session = Session(library.battles, header.id)
    session.commit(list(steps(session.state, Random(1))), None)
    text = told("recap", "--lang", language)
    assert 1000 < length(text) <= 2000
    assert "@" not in text and text.count("**") == 2


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("<@1> `x`", "＜＠1＞ ｀x｀"),
        ("# Big", "＃ Big"),
        ("a\n- b", "a - b"),
        ("http://x", "http：//x"),
    ],
)
def test_users_text_brings_no_mention_link_or_markup(text, safe):
    assert inert(text) == safe


@pytest.mark.parametrize("kind", [kind for kind in BATTLE_FORMATS if kind != "script"])
def test_reinforcements_and_private_notes_stay_unknown(library, kind):
    late = Pick("B", replace(MOLGA, name="Latecomer"), ROOKIE, arrives=2)
    picks = Pick("A", MOLGA, ROOKIE), Pick("B", MOLGA, ROOKIE), late
    briefing = Briefing(private_notes="The bridge is mined")
    header = start_battle(library, Encounter("Pass", picks, briefing=briefing))
    session = Session(library.battles, header.id)
    session.start(SetPart(unit="molga-2", part="Body", wrecked=True))
    assert "Latecomer" not in told(kind) and "mined" not in told(kind)
    session.start(EndTurn())
    assert "Latecomer" in told(kind) and "mined" not in told(kind)
