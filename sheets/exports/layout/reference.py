"""The GM's page of options, actions and tables."""

from collections.abc import Iterable

from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Option
from sheets.exports.layout.model import Figure, Glossary, Leaf, Panel, PanelContent, RollTable
from sheets.exports.layout.panels import tables_panel
from sheets.record.rule_tables import worded
from sheets.record.sheet import arcs_text
from sheets.wording import catalogue, has_wording, say

_ABOUT = "about_action."


def _actions(table: str, names: Iterable[str]) -> Glossary:
    items = []
    for name in names:
        label = say(f"{table}.{name}")
        # Help that mentions the app's menus has separate wording for print.
        about = f"print_action.{name}" if has_wording(f"print_action.{name}") else _ABOUT + name
        items.append(Figure(label[0].upper() + label[1:], say(about)))
    return Glossary(items, columns=2)


def _settings(rules: RuleSet) -> Panel:
    aims = [Figure(worded("part_kind", kind), f"{value:+}") for kind, value in rules.aim.items()]
    switches = [
        Figure(say("field.armor_wear"), say(f"armor_wear.{rules.armor_wear}")),
        Figure(say("field.knockdown_on"), say(f"knockdown_on.{rules.knockdown_on}")),
        Figure(say("field.rear_arcs"), arcs_text(rules.rear_arcs)),
    ]
    pieces: list[PanelContent] = [
        RollTable(say("print.aim"), "", aims, brief=True),
        Glossary(switches, 3),
    ]
    return Panel(say("print.settings"), pieces, say("print.settings_key"))


def reference_leaf(rules: RuleSet) -> Leaf:
    described = [key.removeprefix(_ABOUT) for key in catalogue() if key.startswith(_ABOUT)]
    actions = [name for name in described if has_wording(f"action.{name}")]
    sections = [
        Panel(say("print.options"), [_actions("option", Option)], say("print.options_key")),
        Panel(say("print.actions"), [_actions("action", actions)]),
        tables_panel(rules),
        _settings(rules),
    ]
    return Leaf(say("report.zoids"), say("print.reference"), say("print.reference_key"), sections)
