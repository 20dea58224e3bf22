"""An encounter in words: who fights, how hard that is, and what the GM wrote."""

from rich.text import Text

from app.encounter.verdicts import Verdict
from app.ui.theme import Palette
from sheets.battles.lineup import AnyPick, Pick, player_of
from sheets.campaign.encounter import Encounter, doubts, force_points
from sheets.campaign.party import fitness
from sheets.wording import listing, say


def verdict_text(found: Verdict, palette: Palette) -> Text:
    from sheets.battles.trials.verdict import verdict_line

    colours = {"easy": palette.good, "fair": palette.good, "deadly": palette.bad}
    return Text(verdict_line(found), colours.get(found["difficulty"], palette.warning))


def balance_lines(encounter: Encounter, verdict: Verdict | None, palette: Palette) -> list[Text]:
    lines = [Text(f"! {doubt}", palette.bad) for doubt in doubts(encounter)]
    if points := force_points(encounter):
        sides = say("ui.versus").join(f"{team} {own}" for team, own in points.items())
        lines.append(Text.assemble((f"{say('encounter.force')} ", palette.muted), sides))
    if verdict is not None:
        waiting = Text(say("encounter.trying"), palette.muted)
        lines.append(verdict_text(verdict, palette) if verdict else waiting)
    return lines


def pick_notes(pick: AnyPick) -> list[str]:
    """The rarest and weightiest first, since the end may be cut off."""
    state = fitness(pick.sheet)
    notes = {
        say("flag.hidden"): pick.hidden,
        say("encounter.on_turn", turn=getattr(pick, "arrives", 1)): getattr(pick, "arrives", 1) > 1,
        say(f"fitness.{state}"): state != "ready",
        say("flag.bot"): getattr(pick, "bot", False),
        say("card.typed_dice"): pick.typed,
    }
    at = [f"{pick.at[0]},{pick.at[1]}"] if isinstance(pick, Pick) and pick.at else []
    return [*(note for note, holds in notes.items() if holds), *at]


def pick_name(pick: AnyPick) -> str:
    return pick.sheet.name + (f" x{pick.count}" if pick.count > 1 else "")


def people_of(pick: AnyPick) -> str:
    return " / ".join(
        filter(None, [pick.pilot.name if isinstance(pick, Pick) else "", player_of(pick)])
    )


def lineup_lines(encounter: Encounter, palette: Palette) -> list[Text]:
    lines = []
    for number, team in enumerate(dict.fromkeys(pick.team for pick in encounter.picks)):
        own = (
            pick_name(pick)
            + (f" ({notes[0]})" if (notes := pick_notes(pick)) and _is_secret(pick) else "")
            for pick in encounter.picks
            if pick.team == team
        )
        lines.append(Text.assemble((f"{team}  ", f"bold {palette.team(number)}"), listing(own)))
    return lines


def _is_secret(pick: AnyPick) -> bool:
    return pick.hidden or getattr(pick, "arrives", 1) > 1
