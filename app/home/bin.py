"""The bin: deleted sheets, battles and whatever else was prepared."""

from dataclasses import replace
from functools import partial

from app.sheet_history import Then, pick_and_run, when_text
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Ask, PickerRow
from sheets.wording import say


def open_bin(screen: BaseScreen, changed: Then) -> None:
    library, found = screen.library, list[tuple[float, PickerRow[Then]]]()

    def offer(name: str, kind: str, binned: float | None, restore: Then, erase: Then) -> None:
        ask = Ask(say("bin.question", name=name), ["restore", "erase", "cancel"])
        decide = partial(
            confirm_and_run, screen, ask, name, {"restore": restore, "erase": erase}, changed
        )
        found.append(
            (binned or 0, PickerRow(decide, name, f"{say(f'kind.{kind}')}  {when_text(binned)}"))
        )

    for version in library.versions.binned():
        sheet = version.sheet
        ways = partial(library.sheets.save, sheet), partial(library.versions.erase, sheet.id)
        offer(sheet.name, sheet.kind, version.until, *ways)
    for battle in library.battles.headers(binned=True):
        restore, erase = (
            partial(way, battle.id) for way in (library.battles.restore, library.battles.erase)
        )
        offer(battle.name, "battle", battle.binned, restore, erase)
    for held in library.documents.binned():
        back = partial(library.documents.save, replace(held, binned=None))
        offer(held.name, held.kind, held.binned, back, partial(library.documents.erase, held.id))
    if found:
        pick_and_run(
            screen, say("about.bin"), [offer for _, offer in sorted(found, key=lambda f: -f[0])]
        )
    else:
        screen.tell(say("bin.empty"))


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
