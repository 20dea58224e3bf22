"""Making a sheet, or a whole character step by step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from app.editor.drafts import drafts
from app.editor.opening import Saved, as_new, open_editor
from app.sheet.screen import open_sheet
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Picker, PickerRow, filtered
from app.workshop.screen import open_workshop
from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import BODY_PLANS, Zoid
from sheets.files.starters import body_plan, starters
from sheets.kinds import KINDS, Sheet
from sheets.record.growth import is_in_a_campaign, points_text
from sheets.record.sheet import zoid_subtitle
from sheets.store.sheet_store import Stored
from sheets.wording import listing, say

_Offer = PickerRow[Callable[[], None]]


def _unfinished(screen: BaseScreen, saved: Saved, step: str = "") -> Iterator[_Offer]:
    for draft in drafts(screen.library):
        kind = draft.raw["kind"]
        if step in ("", kind) and screen.library.sheets.get(draft.sheet_id) is None:
            blank, draft = Stored(KINDS[kind](""), 0), replace(draft, revision=0)
            resume = partial(open_editor, screen, blank, draft, saved, step=step)
            yield PickerRow(resume, draft.raw["name"] or say(f"kind.{kind}"), say("ui.unfinished"))


def _starting_from(
    screen: BaseScreen, sheet: Sheet, saved: Saved, label: str = "", step: str = ""
) -> _Offer:
    def start() -> None:
        open_editor(screen, as_new(screen, sheet), None, saved, step=step)

    notes = [say(f"kind.{sheet.kind}"), say("ui.starter")]
    if step and isinstance(sheet, Zoid):
        notes = [zoid_subtitle(replace(sheet, pilot=""), None), *(w.name for w in sheet.weapons)]
    elif step and isinstance(sheet, Pilot):
        notes = [points_text(screen.library.rules.current(), sheet, None)]
    return PickerRow(start, label or sheet.name, "" if label else listing(notes))


def _plans(screen: BaseScreen) -> Iterator[tuple[Zoid, str]]:
    for plan in (body_plan(name, screen.library.rules.current()) for name in BODY_PLANS):
        yield replace(plan, name=""), say("ui.zoid_plan", plan=plan.name)


def _pick(screen: BaseScreen, title: str, offers: Sequence[_Offer], intro: str = "") -> None:
    screen.app.push_screen(Picker(title, filtered(offers), intro), lambda start: start and start())


def new_sheet(screen: BaseScreen, saved: Saved) -> None:
    sheets: list[tuple[Sheet, str]] = [(Pilot(""), say("ui.blank_pilot")), *_plans(screen)]
    sheets += [*((own, "") for own in starters()), (Trooper(""), say("ui.blank_trooper"))]
    offers: list[_Offer] = [
        *_unfinished(screen, saved),
        PickerRow(partial(make_a_character, screen, saved), say("ui.step_by_step")),
        *(_starting_from(screen, sheet, saved, label) for sheet, label in sheets),
    ]
    _pick(screen, say("ui.new_sheet"), offers)


def make_a_character(screen: BaseScreen, saved: Saved) -> None:
    """A pilot, a zoid, the workshop and the sheet, each leading to the next."""

    def offer(sheets: Sequence[tuple[Sheet, str]], then: Callable[[str], None]) -> None:
        def go_on(sheet_id: str | None) -> None:
            saved(sheet_id)
            if sheet_id:
                then(sheet_id)

        step = sheets[0][0].kind
        own = (_starting_from(screen, sheet, go_on, label, step) for sheet, label in sheets)
        offers = [*_unfinished(screen, go_on, step), *own]
        _pick(screen, say(f"step.{step}_title"), offers, say(f"step.{step}_intro"))

    def choose_a_zoid(pilot_id: str) -> None:
        pilot = screen.library.find(pilot_id)
        zoids = [*((own, "") for own in stock if isinstance(own, Zoid)), *_plans(screen)]
        offer(
            [(replace(z, pilot=pilot.name, pilot_id=pilot.id), label) for z, label in zoids], tune
        )

    def tune(zoid_id: str) -> None:
        open_workshop(screen, zoid_id, lambda _: open_sheet(screen, zoid_id, saved), is_a_step=True)

    stock = [s for s in starters() if not isinstance(s, Trooper) and not is_in_a_campaign(s)]
    pilots = [(Pilot(""), say("step.own_pilot")), *((s, "") for s in stock if isinstance(s, Pilot))]
    points = screen.library.rules.current().starting_points or None
    offer([(replace(pilot, points=points), label) for pilot, label in pilots], choose_a_zoid)
