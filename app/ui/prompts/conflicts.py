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
            items = [Item(bool(n), f"{say(side)}: {values[n]}") for n, side in enumerate(sides)]
            choices[key] = ask.pick(key, items, label=place)
            ask.fields[-1].hint = "\n".join([place, *(item.label for item in items)])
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
