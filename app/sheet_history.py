"""A sheet's history."""

import time
from collections.abc import Callable
from functools import partial

from app.combat.opening import open_battle
from app.ui.prompts.conflicts import settling
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Ask, Picker, PickerRow, filtered
from rules.zoids.zoid import Zoid
from sheets.campaign.changes import change_at, restore_version, undo_change
from sheets.differences import differences, sentence, summary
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
        cause: str = version.cause
        if cause is Cause.REPAIRED:
            cause = "repair" if isinstance(sheet, Zoid) else "recover"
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
