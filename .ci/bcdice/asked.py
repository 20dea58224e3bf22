"""The dice and the target that the engine asks for, when a palette line's action is resolved."""

from dataclasses import dataclass, replace

from rules.engine import Adjustment, resolve
from rules.infinity import state as n3
from rules.infinity.order import Order
from rules.infinity.skills import Declaration, ShortSkill
from rules.infinity.trooper import Armament, Reach, Trooper
from rules.questions import Choice, Origin, answer, assume
from rules.terms import total
from rules.zoids.attack.shooting import Shoot
from rules.zoids.geometry import band_limits
from rules.zoids.gm.joining import Entrant, begin_battle
from rules.zoids.melee import Melee
from rules.zoids.melee.crush import Crush
from rules.zoids.melee.pin import Pin
from rules.zoids.melee.ram import Ram
from rules.zoids.melee.sweep import Sweep
from rules.zoids.movement.move import Move
from rules.zoids.movement.options import Declare
from rules.zoids.movement.posture import Stand
from rules.zoids.pilot import Pilot
from rules.zoids.ruleset import KnockdownOn
from rules.zoids.speed import bearable_change
from rules.zoids.state import Option
from rules.zoids.turn.initiative import Initiative, InitiativeMode
from rules.zoids.zoid import Part, PartKind, Size, Weapon, Zoid
from sheets.files.rule_sets import default_rules

ME, FOE = "me", "foe"
DUMMY = Zoid("Dummy", size=Size.TINY, parts=(Part("Body", PartKind.BODY, armor=999, id="body"),))
AMMUNITION = {
    "arm": "N",
    "ap": "AP",
    "da": "DA",
    "exp": "EXP",
    "viral": "Viral",
    "em": "E/M",
    "monofilament": "Monofilament",
}


@dataclass(frozen=True)
class Situation:
    hexes: int = 0
    modifier: int = 0
    damage: int = 0
    in_air: int = 0


def _rolls(battle, action, name, modifier, dice):
    """My rolls of that name. The GM overrides any refusal, and gives the modifier."""
    asked = []

    def source(question):
        if isinstance(question, Choice):
            return assume(question)
        if (question.unit, question.name) == (ME, name):
            asked.append(question)
        return answer(question, dice(question), Origin.TYPED)

    action = replace(action, force=True, adjust=(Adjustment(ME, name, modifier),))
    outcome = resolve(battle, action, source)
    assert asked, f"{action} asks for no {name} roll: {str(outcome)[:300]}"
    return asked


def _zoid_dice(roll):
    """Every attack hits, none is a critical, and I win every contest."""
    if roll.terms is None:
        return 7 if roll.count == 2 else 1
    loses = roll.name == "dodge" or (roll.unit == FOE and roll.name != "attack")
    return roll.count * (roll.sides if loses else 1)


def _zoid_case(me, key, now):
    """The unit as the roll needs it, the action, the roll's name, and the power of the foe."""
    kind, *rest = key
    mine, foes = {"unit": ME, "target": FOE}, {"unit": FOE, "target": ME, "weapon": "club"}
    struck = Melee(**foes, aim=me.zoid.body.id)
    if kind in ("shoot", "dodge"):
        me = replace(me, altitude=now.in_air)
    if kind == "shoot":
        # At any but middle range, or within the minimum, a modifier is the player's to enter.
        weapons = tuple(replace(weapon, min_range=0) for weapon in me.zoid.weapons)
        _, distance, _ = band_limits(me)
        me = replace(me, zoid=replace(me.zoid, weapons=weapons))
        return me, Shoot(**mine, weapon=rest[0], distance=distance), "attack", 0
    if kind in ("melee", "sweep"):
        return me, {"melee": Melee, "sweep": Sweep}[kind](**mine, weapon=rest[0]), "attack", 0
    if kind == "core":
        power = me.armor(me.zoid.find_part(rest[0])) + max(1, now.damage)
        return me, Melee(**foes, aim=rest[0]), "core", power
    if kind == "low_core":
        body = me.zoid.body
        return me, struck, "core", me.armor(body) + max(1, me.core(body) - now.damage % 6)
    huge, tiny = (replace(me, zoid=replace(me.zoid, size=s)) for s in (Size.HUGE, Size.TINY))
    flying, rested = replace(me, altitude=1), me.with_turn(hexes=0)
    return {
        "initiative": (me, Initiative(mode=InitiativeMode.EACH), "initiative", 0),
        "team_initiative": (me, Initiative(mode=InitiativeMode.TEAMS), "initiative", 0),
        "dodge": (me, struck, "dodge", 0),
        "unarmed": (me, Melee(**mine), "attack", 0),
        "ram": (me, Ram(**mine), "attack", 0),
        "struggle": (me, Pin(**mine), "grab", 0),
        "brute_force": (me, Pin(**mine), "pin", 0),
        "grip": (huge, Crush(**mine, aim="body"), "grip", 0),
        "resist_grip": (tiny, Crush(**foes, aim=me.zoid.body.id), "grip", 0),
        "knockdown": (me, struck, "knockdown", now.damage),
        "knockdown_in_air": (flying, struck, "knockdown", now.damage),
        "dogfight": (flying, Declare(unit=ME, option=Option.DOGFIGHT), "dogfight", 0),
        "stand": (replace(rested, down=True), Stand(unit=ME), "stand", 0),
        "g_force": (rested, Move(unit=ME, hexes=bearable_change(me) + 1), "g_force", 0),
        "scan": (me, Declare(unit=ME, option=Option.SCAN), "search", 0),
    }[kind]


def _of_zoid(zoid, pilot, key, now):
    rules = replace(default_rules(), knockdown_on=KnockdownOn.EVERY_HIT)
    entrants = [
        Entrant(id=ME, team=ME, zoid=zoid, pilot=pilot),
        Entrant(id=FOE, team=FOE, zoid=DUMMY, pilot=Pilot("")),
    ]
    battle = begin_battle(rules, entrants)
    me, action, name, power = _zoid_case(battle.units[ME].with_turn(hexes=now.hexes), key, now)
    # It hits only on a 2, with no margin, so the damage is just its power.
    club = Weapon("club", accuracy=-99, power=power, id="club")
    size = Size.HUGE if key[0] == "resist_grip" else Size.TINY
    foe = replace(battle.units[FOE], zoid=replace(DUMMY, weapons=(club,), size=size))
    battle = replace(battle, units={ME: me, FOE: foe})
    roll = _rolls(battle, action, name, now.modifier, _zoid_dice)[0]
    return roll.count, roll.sides, total(roll.terms)


def _of_trooper(trooper, key, now):
    kind, *rest = key
    gun = Armament("gun", Reach.BS, 1, now.damage, (AMMUNITION.get(rest[0], "N"),))
    sides = {ME: trooper, FOE: Trooper("Foe", weapons=(gun,))}
    battle = n3.begin_skirmish(n3.Entrant(id=k, team=k, trooper=t) for k, t in sides.items())
    if kind == "save":
        action = Order(unit=FOE, skill=ShortSkill.BS_ATTACK, weapon="gun", target=ME)
    else:
        skill, weapon, *style = rest
        use = {style[0]: int(style[1])} if style else {}
        declared = {"skill": ShortSkill(skill), "weapon": weapon or None, "use": use}
        if kind == "aro":
            action = Order(unit=FOE, aro={ME: Declaration(**declared)})
        else:
            contact = FOE if skill == ShortSkill.CC_ATTACK else None
            action = Order(unit=ME, target=FOE, move_to=contact, **declared)
    name = "save" if kind == "save" else "skill"
    rolls = _rolls(battle, action, name, now.modifier, lambda r: 20 if r.name == "save" else 1)
    return sum(roll.count for roll in rolls), rolls[0].sides, total(rolls[0].terms)


def asked(page, key, now):
    """The number of dice, their sides, and the target."""
    sheet = page.sheet
    pilot = sheet if isinstance(sheet, Pilot) else page.pilot or Pilot("")
    # No action rolls a bare attribute or skill, so its target is the sheet's number.
    if key[0] == "skill":
        return 2, 6, pilot.skills[key[1]] + now.modifier
    if key[0] == "value":
        dice, owner = ((1, 20), sheet) if isinstance(sheet, Trooper) else ((2, 6), pilot)
        return *dice, getattr(owner, key[1]) + now.modifier
    if isinstance(sheet, Trooper):
        return _of_trooper(sheet, key, now)
    return _of_zoid(sheet if isinstance(sheet, Zoid) else DUMMY, pilot, key, now)
