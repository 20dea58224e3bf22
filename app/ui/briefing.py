"""What the GM wrote for a battle, as lines to read."""

from rich.text import Text

from app.ui.theme import Palette
from sheets.store.battle_store import Briefing
from sheets.text import money_text
from sheets.wording import say


def briefing_lines(briefing: Briefing, palette: Palette) -> list[Text]:
    reward = say(
        "encounter.reward_is", money=money_text(briefing.money), experience=briefing.experience
    )
    texts = {
        "objective": briefing.objective,
        "reward": reward if briefing.money or briefing.experience else "",
        "read_aloud": briefing.read_aloud,
        "private_notes": briefing.private_notes,
    }
    return [
        Text.assemble((f"{say(f'field.{key}')}  ", palette.title), text)
        for key, text in texts.items()
        if text
    ]
