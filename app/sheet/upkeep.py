"""Between battles: repairs, and a sheet's history."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from app.combat.opening import open_battle
from app.ui.prompts.conflicts import settling
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Ask, Picker, PickerRow, filtered
from rules.zoids.zoid import Zoid
from sheets.campaign.changes import change_at, restore_version, undo_change
from sheets.campaign.repairs import repairs
from sheets.differences import differences, sentence, summary
from sheets.kinds import Sheet, is_damaged
from sheets.library import Library
from sheets.play.live.notes import forget_situation
from sheets.play.live.view import battle_notice
from sheets.store.sheet_store import Stored
from sheets.store.versions import Cause, Version
from sheets.wording import listing, say

Then = Callable[[], object]


def when_text(moment: float | None) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def pick_and_run(
    screen: BaseScreen, title: str, offers: list[PickerRow[Then]], intro: str = ""
) -> None:
    def go(chosen: Then | None) -> None:
        with screen.reporting():
            if chosen:
                chosen()

    screen.app.push_screen(Picker(title, filtered(offers), intro), go)


def confirm_and_run(
    screen: BaseScreen, ask: Ask, name: str, ways: dict[str, Then], then: Then
) -> None:
    def decide(answer: str | None) -> None:
        with screen.reporting():
            if answer in ways:
                ways[answer]()
                then()
                screen.tell(say(f"bin.done_{answer}", name=name))

    screen.app.push_screen(ask, decide)


def _verb(*sheets: Sheet) -> str:
    """The wording table to use: zoids are repaired, and people recover."""
    return "repair" if any(isinstance(sheet, Zoid) for sheet in sheets) else "recover"


def _save_repaired(library: Library, mended: Sequence[Stored]) -> list[Stored]:
    saved = library.sheets.save_all(mended, Cause.REPAIRED)
    for stored in saved:
        if not is_damaged(stored.sheet):
            forget_situation(library, stored.sheet.id)
    return saved


def repair(screen: BaseScreen, stored: Stored, changed: Then, pay: Then) -> None:
    """Offer the possible repairs, again after each one, until none is left."""
    verb, name = _verb(stored.sheet), stored.sheet.name

    def mend(what: str, mended: Sheet) -> None:
        (saved,) = _save_repaired(screen.library, [replace(stored, sheet=mended)])
        changed()
        screen.tell(say(f"{verb}.done", what=what))
        if repairs(mended):
            repair(screen, saved, changed, pay)

    offers: list[PickerRow[Then]] = [
        PickerRow(partial(mend, what, mended), what, state)
        for what, state, mended in repairs(stored.sheet, screen.library.rules.current())
    ]
    if offers:
        if isinstance(stored.sheet, Zoid):
            offers.append(PickerRow(pay, say("about.pay_for_repair")))
        notice = battle_notice(screen.library, stored.sheet.id)
        pick_and_run(screen, say(f"{verb}.title", name=name), offers, notice)
    else:
        screen.tell(say(f"{verb}.nothing", name=name))


def repair_several(screen: BaseScreen, marked: Sequence[Stored], changed: Then) -> None:
    damaged = [stored for stored in marked if is_damaged(stored.sheet)]
    if not damaged:
        screen.tell(say("repair.none_marked"))
        return
    verb, mended = _verb(*(stored.sheet for stored in damaged)), list[Stored]()
    lines = [battle_notice(screen.library, *(stored.sheet.id for stored in damaged))]
    for stored in damaged:
        (*_, whole), *each = repairs(stored.sheet)
        mended.append(replace(stored, sheet=whole))
        harms = listing(f"{what} {state}" for what, state, _ in each)
        lines.append(f"{stored.sheet.name}  {harms}")

    def decide(answer: str | None) -> None:
        with screen.reporting():
            if answer == verb:
                _save_repaired(screen.library, mended)
                changed()
                done = say(f"{verb}.done", what=listing(s.sheet.name for s in mended))
                screen.tell(f"{done} {say('repair.way_back')}")

    question = say(f"{verb}.several", count=len(damaged))
    screen.app.push_screen(Ask(question, [verb, "cancel"], "\n".join(filter(None, lines))), decide)


def history(screen: BaseScreen, stored: Stored, changed: Then) -> None:
    library, sheet = screen.library, stored.sheet

    def compare(version: Version) -> None:
        pairs = change_at(library, version.until)
        lines = [f"{new.name}: {line}" for old, new in pairs for line in differences(old, new)]

        def done(what: str) -> None:
            changed()
            screen.tell(say(f"bin.done_{what}", name=listing(new.name for _, new in pairs)))

        def decide(answer: str | None) -> None:
            with screen.reporting():
                if answer == "undo_change":
                    undo = partial(undo_change, library, version.until)
                    settling(screen, ("merge.now", "merge.before"), undo, partial(done, answer))
                elif answer == "restore":
                    restore_version(library, version, stored.revision)
                    done(answer)

        question = say("history.change", when=when_text(version.until))
        detail = "\n".join([*lines[:200], "", say("history.ways")])
        screen.app.push_screen(Ask(question, ["close", "undo_change", "restore"], detail), decide)

    versions, offers = library.versions.of(sheet.id), list[PickerRow[Then]]()
    for version, after in zip(versions, [sheet, *(v.sheet for v in versions)], strict=False):
        cause = _verb(sheet) if version.cause is Cause.REPAIRED else version.cause
        label = say("history.version", when=when_text(version.until), cause=say(f"cause.{cause}"))
        note = sentence(summary(version.sheet, after))
        offers.append(PickerRow(partial(compare, version), label, note))
    for battle in library.battles.headers(of_sheet=sheet.id):
        label = say("history.battle", name=battle.name)
        offers.append(
            PickerRow(partial(open_battle, screen, battle.id), label, when_text(battle.updated))
        )
    if offers:
        pick_and_run(screen, say("history.title", name=sheet.name), offers, say("history.intro"))
    else:
        screen.tell(say("history.none", name=sheet.name))
