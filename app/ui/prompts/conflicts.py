"""Asking a person to settle a merge's conflicts."""

from collections.abc import Callable, Sequence

from app.ui.prompts.dialog import FormScreen
from app.ui.prompts.form import Form
from app.ui.screen import BaseScreen
from sheets.campaign.changes import Choices, UnsettledError
from sheets.differences import conflict_words
from sheets.forms import Asker, Item
from sheets.merging import Conflict
from sheets.wording import say


def conflicts_screen(
    conflicts: Sequence[Conflict], sides: tuple[str, str], chosen: Callable[[Choices], object]
) -> FormScreen:
    """`sides` are the wording keys of mine and of theirs."""
    told = {conflict.key: conflict_words(conflict) for conflict in conflicts}

    def build(ask: Asker) -> Choices:
        choices = {}
        for key, (place, *values) in told.items():
            labels = [f"{say(side)}: {value}" for side, value in zip(sides, values, strict=True)]
            choices[key] = ask.pick(
                key, [Item(False, labels[0]), Item(True, labels[1])], label=place
            )
            ask.fields[-1].about = "\n".join([place, *labels])
            ask.fields[-1].starts_line = True
        return choices

    return FormScreen(Form(say("merge.title"), build, chosen))


def settling(
    screen: BaseScreen,
    sides: tuple[str, str],
    store: Callable[[Choices], object],
    stored: Callable[[], object],
    choices: Choices | None = None,
) -> None:
    """Try to store, and ask about whatever conflicts that meets."""
    answers: list[Choices] = []

    def again(_: object) -> None:
        with screen.reporting():
            if answers:
                settling(screen, sides, store, stored, answers[0])

    try:
        store(choices or {})
    except UnsettledError as error:
        screen.app.push_screen(conflicts_screen(error.conflicts, sides, answers.append), again)
    else:
        stored()
