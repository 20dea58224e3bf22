"""Asking for targets and where they stand, with the likeliest as the default."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from rules.zoids.attack.engagement import Engagement
from rules.zoids.attack.shooting import Shoot
from rules.zoids.geometry import last_bearing, map_bearing, moved_since_sighting
from rules.zoids.map.hexes import DIRECTIONS
from rules.zoids.melee import Melee
from rules.zoids.state import Battle, Bearing, Unit
from rules.zoids.zoid import WeaponKind
from sheets.forms import Asker, Item
from sheets.play.forms.units import unit_items
from sheets.store.battle_store import Entry
from sheets.wording import listing, say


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
        """The other units, enemies first, in a stable order."""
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
    ask.watched = ask.pick("unit", unit_items(scene.battle, scene.battle.present), scene.unit.id)
    return scene.battle.units[ask.watched]


def target_items(scene: Scene) -> list[Item[Any]]:
    def noted(item: Item[str], other: Unit) -> Item[str]:
        bearing = map_bearing(scene.unit, other)
        words = [say("word.ally")] if other.team == scene.unit.team else []
        words += [distance_text(bearing.distance)] if bearing else []
        return replace(
            item, note=listing(words), brief=listing(words), greyed=not other.acting.active
        )

    return list(map(noted, unit_items(scene.battle, scene.others), scene.others))


def ask_target(ask: Asker, scene: Scene, default: str | None) -> Unit | None:
    if not (items := target_items(scene)):
        return None
    ask.watched = ask.pick("target", items, default)
    return scene.battle.units[ask.watched]


def distance_text(hexes: int) -> str:
    return say(f"position.{hexes}" if hexes < 2 else "position.hexes", hexes=hexes)


def position_text(bearing: Bearing) -> str:
    words = [distance_text(bearing.distance)]
    words += [say(f"arc.{bearing.arc}")] if bearing.distance else []
    if bearing.distance and bearing.from_arc != 1:
        words.append(say("position.strikes", side=say(f"from_arc.{bearing.from_arc}")))
    return listing(words)


def default_bearing(unit: Unit, other: Unit, *, melee: bool) -> Bearing:
    bearing = last_bearing(unit, other) or Bearing()
    if melee and moved_since_sighting(unit, other):
        return replace(bearing, distance=min(1, bearing.distance))
    return bearing


def ask_bearing(ask: Asker, unit: Unit, other: Unit, *, melee: bool) -> Bearing:
    """Remembered for each pair, and marked as doubtful once either has moved."""
    if on_the_map := map_bearing(unit, other):
        ask.remarks.append(say("map.bearing", target=other.name, where=position_text(on_the_map)))
        return Bearing()
    known, key = default_bearing(unit, other, melee=melee), f"distance#{other.id}"
    keys = key, f"arc#{other.id}", f"from_arc#{other.id}"
    is_stale = moved_since_sighting(unit, other) and ask.entered.keys().isdisjoint(keys)
    if unknown := last_bearing(unit, other) is None and not melee:
        ask.opens_on = ask.opens_on or key
    label = say("form.position")
    hexes = ask.number(key, known.distance, doubtful=is_stale, label=label, required=unknown)
    bearing = Bearing(hexes)
    field = ask.fields[-1]
    if bearing.distance:
        with ask.rarely():
            arc = ask.word(keys[1], "arc", DIRECTIONS, known.arc)
            bearing = Bearing(
                bearing.distance, arc, ask.word(keys[2], "from_arc", DIRECTIONS, known.from_arc)
            )
    field.note = "" if field.error else position_text(bearing)
    return bearing


def ask_more_targets(ask: Asker, scene: Scene, first: Unit, *, melee: bool) -> dict[str, Bearing]:
    chosen: dict[str, Bearing] = {}
    while left := [u for u in scene.others if u.acting.active and u.id not in (first.id, *chosen)]:
        items = [Item(None, say("word.nobody")), *unit_items(scene.battle, left)]
        if (other := ask.pick(f"also#{len(chosen)}", items)) is None:
            break
        chosen[other] = ask_bearing(ask, scene.unit, scene.battle.units[other], melee=melee)
    return chosen
