"""`python -m tests.sheets.freeze 0002` adds a frozen database, as the code writes one today.

With `map` or `ready` after the name, it holds a battle on a map, or the ready campaign.
Add one whenever the schema or the events change. Those already there are never made again.
"""

import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rules.engine import Adjustment
from rules.zoids.attack.shooting import Shoot
from rules.zoids.bot.play import decide
from rules.zoids.gm.joining import Entrant, begin_battle
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.map.board import Board
from rules.zoids.melee import Melee
from rules.zoids.melee.crush import Crush
from rules.zoids.movement.move import Move
from rules.zoids.movement.placing import Place
from rules.zoids.turn.initiative import Initiative
from rules.zoids.turn.steps import EndTurn
from sheets.battles.session import Seat, Session, seats_data
from sheets.campaign.encounter import encounter_from, start_battle, unplayed
from sheets.campaign.ready import fill_with_the_ready_campaign
from sheets.files.maps import MAP
from sheets.files.rule_sets import default_rules
from sheets.files.writing import plain
from sheets.library import Library
from sheets.store.documents import Document
from tests.sheets.play import dice
from tests.sheets.samples import sample

FROZEN = Path(__file__).parents[1] / "frozen"
CREEK = Board(("....~...", "..1.....", "....~..#", "A...~..."), "Creek", ((1, 2), (7, 2)))


def acting_in(session):
    def do(action, *answers):
        assert session.start(action) is None
        for answer in answers:
            session.give(answer)

    return do


def play(library):
    ace, rookie, wolf = (library.sheets.save(sample(n)).sheet for n in ("ace", "rookie", "wolf"))
    cat = library.sheets.save(replace(sample("cat"), pilot=ace.name, pilot_id=ace.id)).sheet
    entrants = [
        Entrant(id="cat", team="blue", zoid=cat, pilot=ace),
        Entrant(id="wolf", team="red", zoid=wolf, pilot=rookie),
    ]
    seats = seats_data(dict.fromkeys(("cat", "wolf"), Seat(typed=True)))
    header = library.battles.create("Ford", begin_battle(default_rules(), entrants), seats)
    session = Session(library.battles, header.id, dice("1"))  # The app picks the first leg.
    do = acting_in(session)
    do(Initiative(), 4, 9)
    do(Move(unit="cat", hexes=3))
    # Fang 9 on the left foreleg, which falls to a core of 7. The wolf goes down and is gripped.
    do(Crush(unit="cat", target="wolf", weapon="Fang"), 7, 9, 6, 5, 1, 10, 1, 4, 9)
    # The gun needs 7 +1 +1 near +1 still, so an 8 does 5+2 to the cat's body.
    do(Shoot(unit="wolf", target="cat", weapon="Gun"), 8, 12, 7)
    do(EndTurn())
    do(QuickDamage(unit="cat", amount=5, part="Tail"))
    session.undo()
    dust = Adjustment("cat", "attack", -1, "dust")
    do(Melee(unit="cat", target="wolf", weapon="Claw", adjust=(dust,)), 5)


def play_on_a_map(library):
    library.documents.save(Document(MAP, CREEK.name, plain(CREEK)))
    entrants = [
        Entrant(id="cat", team="blue", zoid=sample("cat"), pilot=sample("ace"), at=(2, 4)),
        Entrant(id="wolf", team="red", zoid=sample("wolf"), pilot=sample("rookie")),
    ]
    seats = seats_data({"cat": Seat(typed=True), "wolf": Seat(typed=True, bot=True)})
    header = library.battles.create("Creek", begin_battle(default_rules(), entrants, CREEK), seats)
    session = Session(library.battles, header.id, Random(1))
    session.set_players(["blue"])
    do = acting_in(session)
    do(Place(unit="wolf", at=(7, 1), facing=5))
    do(Initiative(), 7)
    do(Move(unit="cat", path=((2, 3), (2, 2)), facing=2, force=True))
    do(decide(session.state, session.state.units["wolf"]))


def begin_the_ready_campaign(library):
    """At its second encounter, which has a hidden unit and reinforcements."""
    fill_with_the_ready_campaign(library)
    document = unplayed(library)[1]
    start_battle(library, encounter_from(library, document.data), document.id)


def freeze(name, what="numbers"):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "live.db"
        with closing(Library(path)) as library:
            {"numbers": play, "map": play_on_a_map, "ready": begin_the_ready_campaign}[what](
                library
            )
        # The copy is one file with no write-ahead log, and SQLite refuses to overwrite one.
        with closing(sqlite3.connect(path)) as link:
            link.execute("VACUUM INTO ?", (str(FROZEN / f"{name}.db"),))


if __name__ == "__main__":
    freeze(*sys.argv[1:])
