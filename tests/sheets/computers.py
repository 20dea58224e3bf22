"""A player's computer and a GM's, and what each can do to the character that they share."""

import shutil
from dataclasses import replace
from pathlib import Path

from rules.zoids.gm.corrections import SetPart
from rules.zoids.pilot import LedgerEntry, Pilot
from sheets.battles.lineup import Pick
from sheets.campaign.encounter import Encounter, start_battle
from sheets.campaign.importing import Decision, copies_in, store_arrivals
from sheets.campaign.inbox import look_at
from sheets.campaign.repairs import paid_for_repair, repairs
from sheets.campaign.workshop import forms
from sheets.campaign.workshop.bench import Bench, Deal
from sheets.campaign.workshop.catalogue import catalogue
from sheets.exports.formats import FORMATS
from sheets.exports.pages import Options, Page
from sheets.forms import Asker
from sheets.library import Library
from sheets.merging import merge_all
from sheets.play.access import GM
from sheets.play.controller import Controller
from tests.sheets.samples import sample

START = 30_000
ZOIDS = ("cat", "wolf")


class Computer:
    def __init__(self, path, empty_database):
        shutil.copyfile(empty_database, path)
        self.path, self.library, self.sent = path, Library(path), 0

    def make_the_character(self):
        ledger = (LedgerEntry("2026-01-01", "Start", money=START),)
        self.library.sheets.save(Pilot("Mina", "mina", "Aki", ledger=ledger))
        for key in ZOIDS:
            self.library.sheets.save(replace(sample(key), id=key, pilot="Mina", pilot_id="mina"))

    def __getitem__(self, key):
        return self.library.sheets.latest(key).sheet

    @property
    def money(self):
        return self["mina"].money

    def owns(self, key="cat"):
        return [piece.name for piece in (*self[key].weapons, *self[key].modifications)]

    def lost(self, part="head"):
        return getattr(self["cat"].condition.parts.get(part), "armor_lost", 0)

    def edit(self, key, **changes):
        stored = self.library.sheets.get(key)
        self.library.sheets.save(replace(stored.sheet, **changes), stored.revision)

    def edit_row(self, number, **changes):
        rows = list(self["mina"].ledger)
        rows[number] = replace(rows[number], **changes)
        self.edit("mina", ledger=tuple(rows))

    def deal(self, form, key="cat", **entered):
        bench, ask = Bench(self.library, key), Asker(entered)
        deal = form(ask, bench)
        if not ask.refusal:
            bench.accept(deal)
        return bench

    def buy(self, item, key="cat", **entered):
        found = next(own for own in catalogue(self.library) if own.key == item)
        return self.deal(lambda ask, bench: forms.buy_form(ask, bench, found), key, **entered)

    def with_piece(self, form, name, key="cat", **entered):
        piece = self[key].find_weapon(name) or self[key].find_modification(name)
        return self.deal(
            lambda ask, bench: forms.for_piece(ask, bench, piece, form), key, **entered
        )

    def sell(self, name, key="cat"):
        return self.with_piece(forms.sell_form, name, key)

    def repair(self, price):
        def form(ask, bench):
            if not (offers := repairs(bench.zoid, bench.rules)):
                return ask.refuse("unharmed")
            what, _, mended = offers[0]
            return Deal(mended, paid_for_repair(bench.pilot, bench.zoid, mended, what, price), "")

        return self.deal(form)

    def fight(self, armor=3):
        """The cat's head has armor 8."""
        picks = Pick("A", self["cat"], self["mina"]), Pick("B", sample("wolf"), sample("rookie"))
        play = Controller(self.library, start_battle(self.library, Encounter("Raid", picks)).id)
        play.submit(GM, [SetPart(unit="test-cat", part="Head", armor=armor)])
        return play

    def send(self, form="toml", keys=(*ZOIDS, "mina"), **options):
        self.sent += 1
        file = Path(f"{self.path}-{self.sent}.{form}")
        options = Options(remember=self.library.exchanges.remember, **options)
        file.write_bytes(FORMATS[form].content([Page(self[key]) for key in keys], options))
        return file

    def take(self, file, theirs=None):
        """`theirs` settles every conflict. Without it there must be none."""
        found = look_at(self.library, file).arrivals
        conflicts = merge_all(copies_in(self.library, found), lambda _: theirs).conflicts
        assert theirs is not None or not conflicts, conflicts
        store_arrivals(self.library, found, Decision.MERGE, {c.key: theirs for c in conflicts})
        return conflicts


def end(play, money=500, title="Raid"):
    play.end(GM, ["cat", "mina"], {"mina": LedgerEntry("2026-02-01", title, "", 12, money)})
