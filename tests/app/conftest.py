"""Takes the waiting out of screen tests. These two patches lean on Textual's private parts."""

import asyncio

import pytest
from textual.css.stylesheet import Stylesheet
from textual.pilot import Pilot

from sheets.exports.terminal import RecordView
from sheets.wording import language

MOST_FRAMES = 50
parse_rules, draw_record = Stylesheet._parse_rules, RecordView.__rich_console__
parsed, drawn = {}, {}


async def nothing_left_to_run():
    loop = asyncio.get_running_loop()
    await asyncio.sleep(0)
    while loop._ready:
        await asyncio.sleep(0)


def wants_a_frame(screen):
    return (
        screen._layout_required
        or screen._scroll_required
        or screen._repaint_required
        or screen._recompose_required
        or screen._dirty_widgets
        or screen._callbacks
    )


async def pause_until_settled(pilot, delay=None):
    """Textual's pause sleeps until the CPU looks idle. This one ends with the last message."""
    app = pilot.app
    if delay:
        await asyncio.sleep(delay)
    for frame in range(MOST_FRAMES):
        await nothing_left_to_run()
        if app._exit or app._exception or not app.screen_stack:
            return
        if app._resize_event:
            app._check_resize()
        elif wants_a_frame(app.screen) or not frame:
            for screen in (*app._background_screens, app.screen):
                screen._on_timer_update()
        else:
            return
    raise AssertionError("The screen never settles.")


def parse_once(stylesheet, *source, **options):
    key = (source, *options.items(), *stylesheet._variables.items())
    if key not in parsed:
        parsed[key] = parse_rules(stylesheet, *source, **options)
    return parsed[key]


def draw_record_once(view, console, options):
    """Nearly every test opens on the roster, with the same starter's record."""
    key = repr((view, options, language()))
    if key not in drawn:
        parts = draw_record(view, console, options)
        drawn[key] = [segment for part in parts for segment in console.render(part, options)]
    return drawn[key]


@pytest.fixture(autouse=True)
def quick_screens(monkeypatch):
    monkeypatch.setattr(Pilot, "pause", pause_until_settled)
    monkeypatch.setattr(Stylesheet, "_parse_rules", parse_once)
    monkeypatch.setattr(RecordView, "__rich_console__", draw_record_once)
