"""The tables. Values are validated before they get here: table models skip validation."""

from typing import Any

from sqlalchemy import JSON, Integer
from sqlmodel import Field, Relationship, SQLModel


def _in_order(row_class: str) -> Any:
    """A sheet's list of rows. The foreign key deletes them with the sheet."""
    return Relationship(
        sa_relationship_kwargs={"order_by": f"{row_class}.position", "viewonly": True}
    )


class SheetRow(SQLModel):
    id: str = Field(primary_key=True)
    name: str
    folded_name: str = Field(index=True)
    sort_name: str = Field(index=True)
    keywords: str
    revision: int
    notes: str
    extra: dict[str, Any] = Field(sa_type=JSON)
    condition: dict[str, Any] = Field(sa_type=JSON)


class PilotRow(SheetRow, table=True):
    __tablename__ = "pilot"
    name: str = Field(index=True)
    player: str
    strength: int
    agility: int
    perception: int
    intellect: int
    spirit: int
    charm: int
    initiative: int
    piloting: int
    dodge: int
    gunnery: int
    command: int
    search: int
    skills: dict[str, int] = Field(sa_type=JSON)
    gear: list[str] = Field(sa_type=JSON)
    level: int
    points: int | None
    profile: dict[str, str] = Field(sa_type=JSON)
    secret_notes: str
    belongings: list[dict[str, Any]] = Field(sa_type=JSON)
    picture: str
    abilities: list["AbilityRow"] = _in_order("AbilityRow")
    ledger: list["LedgerRow"] = _in_order("LedgerRow")


class PilotListRow(SQLModel):
    pilot_id: str = Field(primary_key=True, foreign_key="pilot.id", ondelete="CASCADE")
    position: int = Field(primary_key=True)
    id: str
    notes: str


class AbilityRow(PilotListRow, table=True):
    __tablename__ = "ability"
    name: str
    level: int
    cost: int


class LedgerRow(PilotListRow, table=True):
    __tablename__ = "ledger"
    date: str
    title: str
    gm: str
    experience: int
    money: int


class ZoidRow(SheetRow, table=True):
    __tablename__ = "zoid"
    size: str
    traits: list[str] = Field(sa_type=JSON)
    # No foreign key: a zoid's file may name a pilot whose sheet has not come yet.
    pilot: str = Field(index=True)
    pilot_id: str = Field(index=True)
    shooting_rating: int
    melee_rating: int
    mobility: int
    armor_rating: int
    load: int
    reaction: int
    sensors: int
    output: int
    attack: int
    shooting: int
    evasion: int
    melee_power: int
    attacks: int
    shots: int
    acceleration: int
    top_speed: int
    jump: int
    sensor_range: int
    plan: str
    level: int
    experience: int
    picture: str
    ground_acceleration: int | None
    ground_top_speed: int | None
    parts: list["PartRow"] = _in_order("PartRow")
    weapons: list["WeaponRow"] = _in_order("WeaponRow")
    modifications: list["ModificationRow"] = _in_order("ModificationRow")


class PieceRow(SQLModel):
    zoid_id: str = Field(primary_key=True, foreign_key="zoid.id", ondelete="CASCADE")
    id: str = Field(primary_key=True)
    position: int
    name: str
    kind: str


class PartRow(PieceRow, table=True):
    __tablename__ = "part"
    side: str | None
    armor: int
    core: int
    own_kind: str


class WeaponRow(PieceRow, table=True):
    __tablename__ = "weapon"
    part: str
    accuracy: int
    power: int
    arcs: list[int] = Field(sa_type=JSON)
    weight: float = Field(sa_type=Integer)
    """SQLite keeps a fraction in an integer column, and gives a whole number back as an int."""
    cost: int
    range: int | None
    min_range: int
    ammo: int | None
    tags: list[str] = Field(sa_type=JSON)
    price: int
    stowed: bool
    notes: str


class ModificationRow(PieceRow, table=True):
    __tablename__ = "modification"
    changes: dict[str, float] = Field(sa_type=JSON)
    part: str
    weapon: str
    points: int
    price: int
    weight: float = Field(sa_type=Integer)
    active: bool
    level: int
    notes: str


class TrooperRow(SheetRow, table=True):
    __tablename__ = "trooper"
    player: str
    type: str
    mov: str
    cc: int
    bs: int
    ph: int
    wip: int
    arm: int
    bts: int
    wounds: int
    structure: bool
    base: int
    skills: dict[str, int] = Field(sa_type=JSON)
    weapons: list["ArmamentRow"] = _in_order("ArmamentRow")


class ArmamentRow(SQLModel, table=True):
    __tablename__ = "armament"
    trooper_id: str = Field(primary_key=True, foreign_key="trooper.id", ondelete="CASCADE")
    id: str = Field(primary_key=True)
    position: int
    name: str
    kind: str
    burst: int
    damage: int | str = Field(sa_type=JSON)
    ammo: list[str] = Field(sa_type=JSON)


SHEET_ROWS: dict[str, type[SheetRow]] = {"zoid": ZoidRow, "pilot": PilotRow, "trooper": TrooperRow}
"""The table for each kind of sheet. Each field maps to the column or row list of its name."""


class BattleRow(SQLModel, table=True):
    __tablename__ = "battle"
    id: str = Field(primary_key=True)
    name: str
    system: str
    revision: int
    updated: float
    turn: int
    teams: list[str] = Field(sa_type=JSON)
    head: int | None
    """The battle's current entry, or None if it is at its set-up."""
    redo: list[int] = Field(sa_type=JSON)
    pending: str | None
    seats: dict[str, Any] = Field(sa_type=JSON)
    sheets: list[str] = Field(sa_type=JSON)
    """The ids of the sheets that have fought in it."""
    ended: bool
    binned: float | None
    began: float
    winner: str | None
    encounter: str
    """The id of the encounter that it was started from, if any."""


class SetupRow(SQLModel, table=True):
    """A battle's first state. It has its own table so that each action does not rewrite it."""

    __tablename__ = "setup"
    battle_id: str = Field(primary_key=True, foreign_key="battle.id", ondelete="CASCADE")
    state: str
    briefing: dict[str, Any] = Field(sa_type=JSON)


class EntryRow(SQLModel, table=True):
    """One action. Entries form a tree and never change, so undo only moves the battle's head."""

    __tablename__ = "entry"
    id: int | None = Field(default=None, primary_key=True)
    battle_id: str = Field(foreign_key="battle.id", ondelete="CASCADE", index=True)
    parent: int | None
    undo_to: int | None
    number: int
    turn: int
    action: str
    answers: str
    events: str
    checkpoint: str | None
    """The whole state after this action, stored at intervals so that resuming is quick."""


class SettingRow(SQLModel, table=True):
    __tablename__ = "setting"
    key: str = Field(primary_key=True)
    value: str


class DocumentRow(SQLModel, table=True):
    """Something that the GM prepares and that is only ever read whole, such as an encounter."""

    __tablename__ = "document"
    id: str = Field(primary_key=True)
    kind: str = Field(index=True)
    name: str
    revision: int
    data: dict[str, Any] = Field(sa_type=JSON)
    binned: float | None


class VersionRow(SQLModel, table=True):
    """An earlier version of a sheet. A deleted sheet's last version is its entry in the bin."""

    __tablename__ = "version"
    id: int | None = Field(default=None, primary_key=True)
    sheet_id: str = Field(index=True)
    kind: str
    name: str
    revision: int
    until: float
    cause: str
    data: dict[str, Any] = Field(sa_type=JSON)


class ExchangeRow(SQLModel, table=True):
    """A version of a sheet that was exported or imported, and so may be a merge's base."""

    __tablename__ = "exchange"
    id: int | None = Field(default=None, primary_key=True)
    sheet_id: str = Field(index=True)
    forebears: str
    """Its own key, and then those of the versions that it came from, newest first."""
    imported: float | None
    data: dict[str, Any] = Field(sa_type=JSON)
    stored: dict[str, Any] | None = Field(sa_type=JSON)
    """The stored sheet, while it lacks the damage that this export took from a battle."""


class EndingRow(SQLModel, table=True):
    """What the GM chose on ending a battle. Undo and amending can give a battle several."""

    __tablename__ = "ending"
    id: int | None = Field(default=None, primary_key=True)
    battle_id: str = Field(foreign_key="battle.id", ondelete="CASCADE", index=True)
    key: str
    write_back: list[str] = Field(sa_type=JSON)
    awards: dict[str, Any] = Field(sa_type=JSON)


class WrittenRow(SQLModel, table=True):
    """What a battle has done to a sheet: the base for whatever it does next."""

    __tablename__ = "written"
    battle_id: str = Field(primary_key=True, foreign_key="battle.id", ondelete="CASCADE")
    sheet_id: str = Field(primary_key=True)
    before: dict[str, Any] | None = Field(sa_type=JSON)
    """The condition that undoing the end goes back to."""
    condition: dict[str, Any] | None = Field(sa_type=JSON)
    award_id: str
    award: dict[str, Any] | None = Field(sa_type=JSON)
