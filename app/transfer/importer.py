"""Importing from the app: deciding about changed sheets, and the report."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from rich.text import Text

from app.transfer.file_dialog import FileDialog
from app.transfer.progress import with_progress
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Ask
from sheets.campaign.importing import Arrival, Decision, changes, store_arrivals
from sheets.campaign.inbox import Delivery, files_under, look_at
from sheets.campaign.repairs import wear_changes
from sheets.play.live.view import battle_notice
from sheets.problems import UserError
from sheets.wording import say

_OTHER_ENCODINGS = (
    "windows-1252",
    "cp932",
    "euc-jp",
    "windows-1250",
    "mac-roman",
    "gb18030",
    "big5",
    "cp949",
)
_MOST_SHOWN = 200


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


async def _reviewed(screen: BaseScreen, path: Path) -> Delivery | None:
    """Read the file, showing the user anything guessed or skipped first. None if they cancel."""

    async def read(encoding: str | None = None) -> Delivery:
        return await with_progress(screen, path, partial(look_at, screen.library, path, encoding))

    delivery, palette = await read(), screen.palette
    untried = cycle(_OTHER_ENCODINGS)
    while delivery.doubtful:
        lines = [
            Text(warning.replace(str(path), path.name), palette.warning)
            for warning in delivery.warnings[:_MOST_SHOWN]
        ]
        lines += [Text(), *map(Text, delivery.understood()[:_MOST_SHOWN])]
        if (more := max(len(delivery.warnings), len(delivery.arrivals)) - _MOST_SHOWN) > 0:
            lines.append(Text(say("error.more_problems", count=more), palette.muted))
        answers = ["import", *(["other_encoding"] if delivery.encoding else []), "cancel"]
        question = Ask(say("understood.title", file=path.name), answers, Text("\n").join(lines))
        if (answer := await screen.app.push_screen_wait(question)) != "other_encoding":
            return delivery if answer == "import" else None
        for encoding in islice(untried, len(_OTHER_ENCODINGS)):
            with suppress(UserError):
                if encoding != delivery.encoding:
                    delivery = await read(encoding)
                    break
    return delivery


def _first(lines: Sequence[str], style: str = "") -> list[Text]:
    more = (
        [say("imported.more", count=len(lines) - _MOST_SHOWN)] if len(lines) > _MOST_SHOWN else []
    )
    return [Text(line, style) for line in (*lines[:_MOST_SHOWN], *more)]


async def _import(screen: BaseScreen, paths: Iterable[Path], finished: Callable[[], None]) -> None:
    report = []
    for path in paths:
        try:
            if (delivery := await _reviewed(screen, path)) is None:
                report.append(Text(say("understood.cancelled", file=path.name)))
                continue
            delivery = delivery.stored()
            decided = [await _decide(screen, path, arrival) for arrival in delivery.arrivals]
            store = partial(store_arrivals, screen.library.sheets, decided)
            await with_progress(screen, path, store)
        except UserError as error:
            report.append(Text(str(error), screen.palette.bad))
            continue
        report += _first([*(a.report() for a in decided), *delivery.reports])
        report += _first(delivery.warnings, screen.palette.warning)
    finished()
    await screen.app.push_screen_wait(
        Ask(say("ui.import_report"), ["close"], Text("\n").join(report))
    )
