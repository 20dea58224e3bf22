"""Importing from the app: deciding about changed sheets, and the report."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from rich.text import Text

from app.screen import BaseScreen
from app.transfer.file_dialog import FileDialog
from app.widgets.dialogs import Ask
from sheets.importing import Arrival, Decision, changes, store_arrivals
from sheets.inbox import files_under, open_file
from sheets.live.battles import battle_notice
from sheets.problems import UserError
from sheets.wear_changes import wear_changes
from sheets.wording import say


def import_files(screen: BaseScreen, finished: Callable[[], None]) -> None:
    def start(path: Path | None) -> None:
        if path is not None:
            with screen.reporting():
                screen.run_worker(_import(screen, list(files_under([path])), finished))

    screen.app.push_screen(FileDialog(say("about.import")), start)


async def _decide(screen: BaseScreen, path: Path, arrival: Arrival) -> Arrival:
    if not arrival.changed:
        return arrival
    question = say("ui.differs_question", name=arrival.sheet.name, file=path.name)
    lines = [Text(say("ui.differs_legend"), screen.palette.muted), *map(Text, changes(arrival))]
    answers = [Decision.SKIP, Decision.KEEP_BOTH, Decision.REPLACE]
    if arrival.known and arrival.known.sheet != arrival.with_its_damage:
        answers.append(Decision.DAMAGE_ONLY)
        harms = "; ".join(wear_changes(arrival.known.sheet, arrival.with_its_damage))
        lines.insert(0, Text(say("ui.damage_only_means", changes=harms)))
    if notice := battle_notice(screen.library, arrival.sheet.id):
        lines.insert(0, Text(notice, screen.palette.warning))
    detail = Text("\n").join(lines)
    answer = await screen.app.push_screen_wait(Ask(question, answers, detail))
    return replace(arrival, decision=Decision(answer or Decision.SKIP))


async def _import(screen: BaseScreen, paths: Iterable[Path], finished: Callable[[], None]) -> None:
    report = []
    for path in paths:
        try:
            delivery = open_file(screen.library, path)
            decided = [await _decide(screen, path, arrival) for arrival in delivery.arrivals]
            store_arrivals(screen.library.sheets, decided)
        except UserError as error:
            report.append(Text(str(error), screen.palette.bad))
            continue
        report += [Text(line) for line in (*(a.report() for a in decided), *delivery.reports)]
        report += [Text(warning, screen.palette.warning) for warning in delivery.warnings]
    finished()
    await screen.app.push_screen_wait(
        Ask(say("ui.import_report"), ["close"], Text("\n").join(report))
    )
