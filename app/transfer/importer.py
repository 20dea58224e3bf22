"""Importing from the app: deciding about changed sheets, and the report."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from rich.text import Text

from app.transfer.file_dialog import FileDialog
from app.transfer.progress import with_progress
from app.ui.prompts.conflicts import conflicts_screen
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Ask
from sheets.campaign.campaigns import Campaigns
from sheets.campaign.changes import Choices
from sheets.campaign.importing import Arrival, Decision, copies_in, store_arrivals
from sheets.campaign.inbox import Delivery, look_at
from sheets.differences import conflict_lines, differences, sentence, summary
from sheets.files.decoding import files_under
from sheets.merging import merge_all
from sheets.play.live.view import battle_notice
from sheets.problems import UserError
from sheets.store.location import is_a_database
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


async def _decide(
    screen: BaseScreen, path: Path, found: Sequence[Arrival]
) -> tuple[Decision, Choices]:
    """One question for the whole file, and then one screen for its conflicts."""
    if not (changed := [arrival for arrival in found if arrival.changed]):
        return Decision.MERGE, {}
    library, palette = screen.library, screen.palette
    merged, conflicts = merge_all(copies := copies_in(library, found))
    stored = {arrival.sheet.id: arrival.known.sheet for arrival in found if arrival.known}
    olds = (stored.get(own.mine.id, own.mine) for own in copies)
    pairs = [(old, new) for old, new in zip(olds, merged, strict=True) if old != new]
    lines = [
        Text(say("merge.line", name=old.name, changes=sentence(summary(old, new))), "bold")
        for old, new in pairs[:_MOST_SHOWN]
    ]
    to_decide = say("merge.to_decide", count=len(conflicts)) if conflicts else ""
    notice = battle_notice(library, *(old.id for old, _ in pairs[:_MOST_SHOWN]))
    lines += [Text(warning, palette.warning) for warning in (to_decide, notice) if warning]
    lines += [Text(say("merge.other_ways"), palette.muted), Text()]
    details = [f"{old.name}: {line}" for old, new in pairs for line in differences(old, new)]
    details += conflict_lines(conflicts).splitlines()
    answers: list[str] = [Decision.MERGE, Decision.REPLACE, Decision.KEEP_BOTH, Decision.SKIP]
    if not (is_news := bool(pairs or conflicts)):
        details = [f"{a.sheet.name}: {line}" for a in changed for line in a.differences()]
        answers = ["keep_mine", *answers[1:3]]
    question = say("merge.question" if is_news else "merge.nothing_new", file=path.name)
    detail = Text("\n").join([*lines, *_first(details, palette.muted)])
    answer = await screen.app.push_screen_wait(Ask(question, answers, detail))
    decision = Decision.MERGE if answer == "keep_mine" else Decision(answer or Decision.SKIP)
    if decision is not Decision.MERGE or not conflicts:
        return decision, {}
    chosen: list[Choices] = []
    sides = "merge.here", "merge.in_the_file"
    await screen.app.push_screen_wait(conflicts_screen(conflicts, sides, chosen.append))
    return (decision, chosen[0]) if chosen else (Decision.SKIP, {})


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
            if is_a_database(path):
                add = partial(Campaigns(screen.shell.first_file).add, path)
                report.append(
                    Text(say("campaign.added", name=(await with_progress(screen, path, add)).name))
                )
                continue
            if (delivery := await _reviewed(screen, path)) is None:
                report.append(Text(say("understood.cancelled", file=path.name)))
                continue
            delivery = delivery.stored()
            decided = await _decide(screen, path, delivery.arrivals)
            store = partial(store_arrivals, screen.library, delivery.arrivals, *decided)
            reports = await with_progress(screen, path, store)
        except UserError as error:
            report.append(Text(str(error), screen.palette.bad))
            continue
        report += _first([*reports, *delivery.reports])
        report += _first(delivery.warnings, screen.palette.warning)
    finished()
    await screen.app.push_screen_wait(
        Ask(say("ui.import_report"), ["close"], Text("\n").join(report))
    )
