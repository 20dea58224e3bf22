"""Asking for targets and where they stand, with the likeliest as the default."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from rules.zoids.attack.engagement import Engagement
from rules.zoids.attack.shooting import Shoot
from rules.zoids.geometry import last_bearing, map_bearing, moved_since_sighting
from rules.zoids.melee import Melee
from rules.zoids.state import Battle, Bearing, Unit
from rules.zoids.zoid import WeaponKind
from sheets.forms import Asker, Item
from sheets.store.battle_store import Entry
from sheets.wording import say


@dataclass(frozen=True)
class Scene:
    """The battle and the unit that an action's form is for."""

    battle: Battle
    unit: Unit
    opponents: Sequence[str] = ()
    """The units that it has recently fought, latest first."""
    marked: Sequence[str] = ()
    """Several units that the GM has marked, to treat them all alike."""
    veiled: bool = False
    """Whether the form is a player's. If so, even defaults must not depend on enemies' numbers."""

    @property
    def others(self) -> list[Unit]:
        """The other units, enemies first, in a stable order so that their hotkeys stay the same."""
        others = [unit for unit in self.battle.present if unit.id != self.unit.id]
        return sorted(
            others, key=lambda unit: (not unit.acting.active, unit.team == self.unit.team)
        )


def scene_of(
    battle: Battle, unit_id: str, entries: Sequence[Entry], marked: Sequence[str] = ()
) -> Scene:
    fights = [e.action for e in reversed(entries) if isinstance(e.action, Engagement)]
    targets = [fight.target_ids[0] for fight in fights if fight.unit == unit_id]
    attackers = [fight.unit for fight in fights if unit_id in fight.target_ids]
    return Scene(battle, battle.units[unit_id], [*targets, *attackers], marked)


def likely_target(scene: Scene, *, melee: bool) -> str | None:
    unit, hold = scene.unit, scene.unit.acting.hold
    partners = (hold.held, hold.holder) if hold else ()
    near_first = sorted(scene.others, key=lambda o: (map_bearing(unit, o) or Bearing()).distance)
    enemies = [other.id for other in near_first if other.team != unit.team and other.active]

    def out_of_reach(other_id: str) -> bool:
        other = scene.battle.units[other_id]
        far = default_bearing(unit, other, melee=True).distance > 1
        return melee and (far or other.acting.altitude != unit.acting.altitude)

    favourites = (*unit.turn.taking_aim, *partners, *scene.opponents, *enemies)
    if declared := unit.turn.declared_targets:
        enemies = list(declared)
        favourites += declared
    likely = sorted((o for o in dict.fromkeys(favourites) if o in enemies), key=out_of_reach)
    in_reach = (other for other in likely if unit.at and _in_reach(scene, other, melee=melee))
    return unit.turn.may_counter or next(chain(in_reach, likely), None)


def _in_reach(scene: Scene, target: str, *, melee: bool) -> bool:
    kind, unit = Melee if melee else Shoot, scene.unit
    weapons = (w for w in unit.zoid.weapons if (w.kind is WeaponKind.MELEE) == melee)
    attacks = (kind(unit=unit.id, target=target, weapon=weapon.name) for weapon in weapons)
    return any(not any(attack.refusals(scene.battle)) for attack in attacks)


def ask_unit(ask: Asker, scene: Scene) -> Unit:
    """Any unit, the selected one by default."""
    items = [Item(unit.id, unit.name) for unit in scene.battle.present]
    ask.watched = ask.pick("unit", items, scene.unit.id)
    return scene.battle.units[ask.watched]


def ask_target(ask: Asker, scene: Scene, default: str | None) -> Unit | None:
    def note(other: Unit) -> str:
        bearing = map_bearing(scene.unit, other)
        away = say("map.away", hexes=bearing.distance) if bearing else ""
        return f"{say('word.ally')} {away}".strip() if other.team == scene.unit.team else away

    items = [Item(u.id, u.name, note(u), greyed=not u.acting.active) for u in scene.others]
    if not items:
        return None
    ask.watched = ask.pick("target", items, default)
    return scene.battle.units[ask.watched]


def default_bearing(unit: Unit, other: Unit, *, melee: bool) -> Bearing:
    bearing = last_bearing(unit, other) or Bearing()
    if melee and moved_since_sighting(unit, other):
        return replace(bearing, distance=min(1, bearing.distance))
    return bearing


def ask_bearing(ask: Asker, unit: Unit, other: Unit, *, melee: bool) -> Bearing:
    """Remembered for each pair, and marked as doubtful once either has moved."""
    if on_the_map := map_bearing(unit, other):
        ask.remarks.append(say("map.bearing", target=other.name, **vars(on_the_map)))
        return Bearing()
    known, moved = default_bearing(unit, other, melee=melee), moved_since_sighting(unit, other)
    unknown = last_bearing(unit, other) is None and not melee
    key = f"distance#{other.id}"
    distance = ask.number(key, known.distance, doubtful=moved, required=unknown)
    if unknown:
        ask.opens_on = ask.opens_on or key
    if moved and not unknown and key not in ask.entered:
        ask.remarks.append(say("hint.moved_since"))
    if distance == 0:
        return Bearing(0)
    arc = ask.number(f"arc#{other.id}", known.arc, 1, 6, doubtful=moved)
    return Bearing(
        distance, arc, ask.number(f"from_arc#{other.id}", known.from_arc, 1, 6, doubtful=moved)
    )


def ask_more_targets(ask: Asker, scene: Scene, first: Unit, *, melee: bool) -> dict[str, Bearing]:
    chosen: dict[str, Bearing] = {}
    while left := [u for u in scene.others if u.acting.active and u.id not in (first.id, *chosen)]:
        items: list[Item[str | None]] = [Item(None, say("word.nobody"))]
        items += [Item(unit.id, unit.name) for unit in left]
        if (other := ask.pick(f"also#{len(chosen)}", items)) is None:
            break
        chosen[other] = ask_bearing(ask, scene.unit, scene.battle.units[other], melee=melee)
    return chosen
