"""Kinds of ammunition: the saving rolls that a hit forces, and the effect of failing one."""

from dataclasses import dataclass

from rules.infinity.trooper import PH, Armament, Trooper
from rules.terms import Term, Terms, listed, total

KINDS = ("N", "AP", "DA", "EXP", "Shock", "T2", "Monofilament", "Viral", "Fire", "E/M")
MONOFILAMENT_DAMAGE = 12
_ROLLS = {"DA": 2, "EXP": 3, "Viral": 2}
_SPELT = {kind.casefold(): kind for kind in KINDS} | {"normal": "N", "em": "E/M"}


@dataclass(frozen=True)
class Save:
    """One saving roll, passed by a d20 above the total of its terms."""

    terms: Terms
    wounds: int = 1
    kills: bool = False
    isolates: bool = False
    burns: bool = False
    """Whether a failure forces another roll, as Fire does."""

    @property
    def failing_faces(self) -> int:
        return max(0, min(20, total(self.terms)))


def spelt(ammo: str) -> str | None:
    """The standard spelling, such as "AP+DA" for `ap + da`. None if any kind is unknown."""
    kinds = [_SPELT.get(kind.strip().casefold(), "") for kind in ammo.split("+")]
    return "+".join(dict.fromkeys(kinds)) if all(kinds) else None


def damage_terms(trooper: Trooper, weapon: Armament, bonus: Term) -> Terms:
    """A skill's bonus counts only with a weapon whose Damage comes from PH."""
    if isinstance(weapon.damage, int):
        return (Term("damage", weapon.damage),)
    difference = int(weapon.damage.removeprefix(PH) or 0)
    own = Term("weapon" if weapon.name else "bare_hands", difference, text=weapon.name)
    return listed(Term("ph", trooper.ph), own, bonus)


def _halved(value: int) -> int:
    return -(-value // 2)


def saves_against(ammo: str, damage: Terms, target: Trooper, gm: Terms = ()) -> tuple[Save, ...]:
    """The saving rolls for one hit. E/M combined with another kind adds its own roll, last."""
    kinds = set(ammo.split("+"))
    pulse = Save(listed(*damage, Term("half_bts", -_halved(target.bts)), *gm), 0, isolates=True)
    if kinds == {"E/M"}:
        return (pulse,)
    protection = Term("arm", -target.arm)
    if "Viral" in kinds:
        protection = Term("bts", -target.bts)
    elif "Monofilament" in kinds:
        protection = Term("arm", 0)
    elif "AP" in kinds:
        protection = Term("half_arm", -_halved(target.arm))
    if "Monofilament" in kinds:
        damage = (Term("damage", MONOFILAMENT_DAMAGE),)
    frail = target.wounds == 1 and not target.structure
    save = Save(
        listed(*damage, protection, *gm),
        wounds=2 if "T2" in kinds else 1,
        kills="Monofilament" in kinds or (frail and bool(kinds & {"Shock", "Viral"})),
        burns="Fire" in kinds,
    )
    rolls = max(_ROLLS.get(kind, 1) for kind in kinds)
    return (save,) * rolls + ((pulse,) if "E/M" in kinds else ())
