"""Importing from the app: deciding about changed sheets, and the report."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from rich.text import Text

from app.page import Page
from app.transfer.file_dialog import FileDialog
from app.widgets.dialogs import Ask
from sheets.importing import Arrival, Decision, changes, store_arrivals
from sheets.inbox import files_under, open_file
from sheets.problems import UserError
from sheets.wording import say


def import_files(page: Page, finished: Callable[[], None]) -> None:
    def start(path: Path | None) -> None:
        if path is not None:
            with page.reporting():
                page.run_worker(_import(page, list(files_under([path])), finished))

    page.app.push_screen(FileDialog(say("about.import")), start)


async def _decide(page: Page, path: Path, arrival: Arrival) -> Arrival:
    if not arrival.changed:
        return arrival
    question = say("ui.differs_question", name=arrival.sheet.name, file=path.name)
    detail = Text("\n").join(
        [Text(say("ui.differs_legend"), page.palette.muted), *map(Text, changes(arrival))]
    )
    answers = [Decision.SKIP, Decision.KEEP_BOTH, Decision.REPLACE]
    answer = await page.app.push_screen_wait(Ask(question, answers, detail))
    return replace(arrival, decision=Decision(answer or Decision.SKIP))


async def _import(page: Page, paths: Iterable[Path], finished: Callable[[], None]) -> None:
    report = []
    for path in paths:
        try:
            delivery = open_file(page.library, path)
            decided = [await _decide(page, path, arrival) for arrival in delivery.arrivals]
            store_arrivals(page.library.sheets, decided)
        except UserError as error:
            report.append(Text(str(error), page.palette.bad))
            continue
        report += [Text(line) for line in (*(a.report() for a in decided), *delivery.reports)]
        report += [Text(warning, page.palette.warning) for warning in delivery.warnings]
    finished()
    await page.app.push_screen_wait(
        Ask(say("ui.import_report"), ["close"], Text("\n").join(report))
    )
