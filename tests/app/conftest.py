"""Takes the waiting and repeated work out of screen tests, by three patches of Textual."""

import asyncio

import pytest
from textual._compositor import Compositor
from textual.css.stylesheet import Stylesheet
from textual.pilot import Pilot

from app.encounter import verdicts
from app.ui.widgets.canvas import Canvas

MOST_FRAMES = 50
render_update, parse_rules = Compositor.render_update, Stylesheet._parse_rules
parsed = {}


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


def paint(screen):
    """Every widget in view draws itself. The frame is put together only if a test reads it."""
    if screen.styles.background.a < 1:  # The screen beneath shows around a dialog.
        render_update(screen._compositor, screen_stack=screen.app._background_screens)
    for widget in screen._compositor.visible_widgets:
        if isinstance(widget, Canvas):
            _ = widget.lines
        elif not widget.is_container:
            widget.render_lines(widget.outer_size.region)


async def pause_until_settled(pilot, delay=None):
    """Textual's pause sleeps until the CPU looks idle. This one ends with the last message."""
    app, painted = pilot.app, False
    if delay:
        await asyncio.sleep(delay)
    for frame in range(MOST_FRAMES):
        await nothing_left_to_run()
        if app._exit or app._exception or not app.screen_stack:
            return
        if app._resize_event:
            app._check_resize()
        elif wants_a_frame(app.screen) or not frame:
            # With two windows open, the active app would be whichever started last.
            with app._context():
                for screen in (*app._background_screens, app.screen):
                    screen._on_timer_update()
            painted = False
        elif painted:
            return
        else:
            try:
                paint(app.screen)
            except Exception as error:  # As when a real frame fails.
                app._handle_exception(error)
                return
            painted = True
    raise AssertionError("The screen never settles.")


def render_only_screenshots(compositor, full=False, **options):
    """No terminal shows the other frames."""
    return render_update(compositor, full, **options) if full else None


def parse_once(stylesheet, *source, **options):
    key = (source, *options.items(), *stylesheet._variables.items())
    if key not in parsed:
        parsed[key] = parse_rules(stylesheet, *source, **options)
    return parsed[key]


@pytest.fixture(autouse=True)
def quick_screens(monkeypatch):
    monkeypatch.setattr(verdicts, "SECONDS_BEFORE_A_TRIAL", 600)
    monkeypatch.setattr(Pilot, "pause", pause_until_settled)
    monkeypatch.setattr(Compositor, "render_update", render_only_screenshots)
    monkeypatch.setattr(Stylesheet, "_parse_rules", parse_once)
