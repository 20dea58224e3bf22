"""Building a `BattleView`: everything for the GM, and for others only what players may see."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from rules.events import Event
from rules.questions import Choice, Question, Roll, totals
from rules.zoids.attack.attack import Attack
from sheets.battles.dice import dice_name
from sheets.battles.goals import goal_of
from sheets.battles.narration import (
    UNIT_FACTS,
    choice_title,
    option_label,
    roll_title,
    unit_name,
)
from sheets.battles.public import map_labels, public_events, public_names, team_names
from sheets.battles.session import Session, roller
from sheets.play.game import GamePlay
from sheets.play.outcomes import outcome_of, summary_of
from sheets.play.rights import players_options
from sheets.play.runs import open_run
from sheets.play.view import BattleView, Outcome, QuestionView, Standing, UnitView
from sheets.wording import language, say

OUTCOMES_SHOWN = 20


def _in_teams(battle: Any, view_of: Callable[[Any, int, str], UnitView]) -> tuple[UnitView, ...]:
    teams, labels = team_names(battle), map_labels(battle)
    views = (view_of(unit, teams.index(unit.team), labels[unit.id]) for unit in battle.present)
    return tuple(sorted(views, key=lambda view: view.team_number))


def _placed(view: UnitView, team_number: int, label: str) -> UnitView:
    return replace(view, team_number=team_number, label=label)


def _standing(game: GamePlay[Any], session: Session[Any], battle: Any, *, for_gm: bool) -> Standing:
    """Where the turn stands. No winner is named while an action is half done."""
    standing = game.standing(battle, for_gm=for_gm)
    looks_decided = len({unit.team for unit in battle.present if unit.active}) < 2
    return replace(standing, situation="") if session.waiting and looks_decided else standing


def _question(session: Session[Any], battle: Any, question_id: str | None) -> QuestionView | None:
    if not (session.waiting and session.pending):
        return None
    asked = session.waiting.question
    if isinstance(asked, Choice):
        options = tuple((o, option_label(battle, asked, o)) for o in session.offered(asked))
        title = choice_title(battle, asked)
        return QuestionView(question_id, asked.unit, title, options=options, default=asked.default)
    view, run = roll_view(battle, asked, question_id), open_run(session)
    hand = roller(asked.unit, asked.name, session.pending.action)
    if hand != asked.unit and hand in battle.units and not asked.faces:
        names = {"unit": unit_name(battle, hand), "target": unit_name(battle, asked.unit)}
        view = replace(
            view, title=say("ask.roll_on_part_of", check=say(f"roll.{asked.name}"), **names)
        )
    return (
        view if asked.faces else replace(view, unit=hand, made=run.made, to_come=len(run.to_come))
    )


def roll_view(battle: Any, roll: Roll, question_id: str | None) -> QuestionView:
    if roll.faces:
        title = say("ask.which", unit=unit_name(battle, roll.unit))
        return QuestionView(question_id, roll.unit, title, options=(*enumerate(roll.faces, 1),))
    view = QuestionView(question_id, roll.unit, roll_title(battle, roll), dice_name(roll))
    if (goal := goal_of(roll)) is None:
        return view
    return replace(view, needs=goal.needs, goal=goal.text, working=goal.working, chance=roll.chance)


class GmViewer:
    """Builds the GM's view. Caches unit views and outcomes, since few change per key press."""

    def __init__(self, game: GamePlay[Any]) -> None:
        self._game = game
        self._setting: object = None
        self._units: dict[str, tuple[object, UnitView]] = {}
        self._outcomes: dict[int, tuple[Sequence[Event], Outcome | None]] = {}

    def view(
        self, session: Session[Any], question_id: str | None, edited: Mapping[str, str]
    ) -> BattleView:
        """`edited` has a notice for each unit whose stored sheet has changed."""
        battle, header = session.shown, session.header
        standing, aliases = (
            _standing(self._game, session, battle, for_gm=True),
            public_names(battle),
        )
        setting = language(), [(unit.id, unit.name) for unit in battle.units.values()]
        if setting != self._setting:
            self._setting, self._units, self._outcomes = setting, {}, {}

        def view_of(unit: Any, team_number: int, label: str) -> UnitView:
            seat, alias = session.seat(unit.id), aliases.get(unit.id, unit.name)
            about = seat, alias, edited.get(unit.id), team_number, label
            key = unit, battle.turn, standing.phase, *about
            if (known := self._units.get(unit.id)) and known[0] == key:
                return known[1]
            view = _placed(self._game.unit_view(battle, unit, exact=True), team_number, label)
            dice = say("card.typed_dice" if seat.typed and not seat.bot else "card.app_dice")
            notices = [edited.get(unit.id), alias != unit.name and say("card.alias", name=alias)]
            marks = {"flag.bot": seat.bot, "flag.edited": unit.id in edited}
            view = replace(
                view,
                facts=(*view.facts, ("", dice)),
                conditions=(*view.conditions, *(say(key) for key, on in marks.items() if on)),
                notices=(*view.notices, *(notice for notice in notices if notice)),
            )
            self._units[unit.id] = key, view
            return view

        return BattleView(
            header.name,
            header.system,
            battle.turn,
            battle.ended,
            standing,
            _in_teams(battle, view_of),
            self._worded(session),
            _question(session, battle, question_id),
        )

    def _worded(self, session: Session[Any]) -> tuple[Outcome, ...]:
        known, self._outcomes = self._outcomes, {}
        for events in islice(session.recent_events(), OUTCOMES_SHOWN):
            finished = not (session.waiting and events is session.waiting.events)
            self._outcomes[id(events)] = known.get(id(events)) or (
                events,
                outcome_of(session.shown, events, events, lambda _: True, finished=finished),
            )
        outcomes = tuple(outcome for _, outcome in self._outcomes.values() if outcome)
        step = session.entries[-1].undo_to if session.entries and not session.waiting else 0
        attacks = [
            e.events for e in session.entries if e.undo_to == step and isinstance(e.action, Attack)
        ]
        return (summary_of(session.shown, attacks), *outcomes) if attacks[1:] else outcomes


def _all_events(session: Session[Any]) -> Iterator[Sequence[Event]]:
    """All events, including unloaded ones, so hidden actions do not shorten the players' log."""
    yield from session.recent_events()
    if session.entries and (earlier := session.entries[0].number - 1):
        yield from (e.events for e in reversed(session.store.entries(session.header)[:earlier]))


def _names_only_the_seen(question: Question, seen: Any) -> bool:
    named = [question.unit, *(question.facts[key] for key in UNIT_FACTS if key in question.facts)]
    return all(unit_id in seen.units for unit_id in named)


def own_chance(game: GamePlay[Any], roll: Roll) -> float | None:
    """The chance that the roll meets its own target number, ignoring any rival's roll."""
    if roll.terms is None:
        return None
    return sum(p for n, p in totals(roll.count, roll.sides) if game.makes_the_roll(roll, n))


def players_question(
    session: Session[Any], seen: Any, teams: set[str], question_id: str | None
) -> QuestionView | None:
    """The question as players see it: no enemy's target number, and only their own choices."""
    if session.waiting is None or not _names_only_the_seen(asked := session.waiting.question, seen):
        return None
    view = _question(session, seen, question_id)
    assert view
    if view.unit not in seen.units:
        return None
    if isinstance(asked, Roll) and not asked.faces:
        if asked.terms is None or seen.units[asked.unit].team not in teams:
            return replace(view, needs=None, goal="", working="", chance=None)
        # The chance against a rival who has still to roll would tell the rival's numbers.
        return replace(view, chance=None) if asked.rival_to_roll else view
    if question_id is None or isinstance(asked, Roll):
        return None
    allowed = players_options(session)
    view = replace(view, options=tuple(pair for pair in view.options if pair[0] in allowed))
    if "margin" in asked.facts:
        return replace(view, title=say("ask.acrobatic_veiled", unit=unit_name(seen, asked.unit)))
    return view


class PlayersViewer:
    """Builds the players' view for one language and set of teams, caching like `GmViewer`."""

    def __init__(self, game: GamePlay[Any], teams: set[str], own_hidden: frozenset[str]) -> None:
        self._game, self._teams, self._own_hidden = game, teams, own_hidden
        self._setting: object = None
        self._units: dict[str, tuple[object, UnitView]] = {}
        self._outcomes: dict[int, tuple[object, Outcome | None]] = {}

    def view(self, session: Session[Any], seen: Any) -> BattleView:
        """The view shared by all viewers of these teams. It leaves out the open question."""
        game, teams = self._game, self._teams
        standing = _standing(game, session, seen, for_gm=False)
        up = seen.units.get(standing.up_next)
        setting = (
            getattr(seen, "rules", None),
            [(u.id, u.name, u.team) for u in seen.units.values()],
        )
        if setting != self._setting:
            self._setting, self._units, self._outcomes = setting, {}, {}

        def view_of(unit: Any, team_number: int, label: str) -> UnitView:
            key = unit, seen.turn, standing.phase, team_number, label
            if unit.id not in self._units or self._units[unit.id][0] != key:
                view = game.unit_view(seen, unit, exact=unit.team in teams)
                self._units[unit.id] = key, _placed(view, team_number, label)
            return self._units[unit.id][1]

        return BattleView(
            session.header.name,
            session.header.system,
            seen.turn,
            seen.ended,
            standing,
            _in_teams(seen, view_of),
            tuple(islice(self._worded(session, seen), OUTCOMES_SHOWN)),
            reach=game.reach(seen, up.id) if up and up.team in teams else (),
        )

    def _worded(self, session: Session[Any], seen: Any) -> Iterator[Outcome]:
        happened: list[Sequence[Event]] = []
        known, self._outcomes = self._outcomes, {}

        def noted() -> Iterator[Sequence[Event]]:
            for events in _all_events(session):
                happened.append(events)
                yield events

        def is_exact(unit_id: str) -> bool:
            return seen.units[unit_id].team in self._teams

        for told in public_events(session.shown, noted(), self._teams, self._own_hidden):
            events, finished = happened[-1], len(happened) > 1 or not session.waiting
            key, outcome = known.get(id(events), (None, None))
            if key != (events, told, finished):
                outcome = outcome_of(seen, told, events, is_exact, finished=finished)
            self._outcomes[id(events)] = (events, told, finished), outcome
            if outcome:
                yield outcome
