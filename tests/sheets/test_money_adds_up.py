"""Two computers do anything in any order. ZOIDSHEET_CAMPAIGNS=400,80 plays more, for longer."""

import os
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from sheets.campaign.workshop import forms
from sheets.ids import derived_id, subject_of
from sheets.play.access import GM, CommandRefusedError
from sheets.problems import UserError
from tests.sheets.computers import START, ZOIDS, Computer, end

CAMPAIGNS, STEPS = map(int, os.environ.get("ZOIDSHEET_CAMPAIGNS", "6,50").split(","))
PRICES = {"eccm": 5000, "blade": 6000, "booster": 6000}
REPAIR = 77
IDS = Random()
sides, zoids, picks = st.sampled_from([0, 1]), st.sampled_from(ZOIDS), st.integers(0, 30)


def bought(zoid):
    return [piece for piece in (*zoid.weapons, *zoid.modifications) if piece.price]


class Campaign(RuleBasedStateMachine):
    def __init__(self, empty_database):
        super().__init__()
        IDS.seed(0)
        folder = Path(mkdtemp(dir="."))
        self.both = self.home, self.gm = [Computer(folder / n, empty_database) for n in "ab"]
        self.home.make_the_character()
        self.files = [self.home.send()], []
        self.gm.take(self.files[0][0])
        self.battles, self.benches = [], []

    @rule(side=sides, zoid=zoids, item=st.sampled_from(list(PRICES)))
    def buy(self, side, zoid, item):
        if self.both[side].library.get(zoid):
            self.benches.append(self.both[side].buy(item, zoid))

    @rule(side=sides, zoid=zoids, pick=picks, how=st.sampled_from(["sell", "move", "stow"]))
    def deal(self, side, zoid, pick, how):
        computer = self.both[side]
        if (own := bought(computer[zoid])) and all(map(computer.library.get, ZOIDS)):
            form = getattr(forms, f"{how}_form")
            self.benches.append(computer.with_piece(form, own[pick % len(own)].name, zoid))

    @rule(pick=picks)
    def undo_a_deal(self, pick):
        with suppress(UserError):
            if self.benches:
                self.benches[-1 - pick % len(self.benches)].history.undo()

    @rule(side=sides)
    def repair(self, side):
        if self.both[side].library.get("cat"):
            self.both[side].repair(REPAIR)

    @rule(side=sides, pick=picks)
    def retitle(self, side, pick):
        if pilot := self.both[side].library.get("mina"):
            self.both[side].edit_row(pick % len(pilot.ledger), title=f"Row {pick}")

    @rule(armor=st.integers(0, 7))
    def fight(self, armor):
        self.battles.append(self.gm.fight(armor))
        end(self.battles[-1])

    @rule(pick=picks, how=st.sampled_from(["end", "undo", "redo", "amend"]), pay=st.integers(1, 3))
    def go_back(self, pick, how, pay):
        if not self.battles:
            return
        play = self.battles[pick % len(self.battles)]
        with suppress(CommandRefusedError):
            if how == "end":
                end(play, pay * 100)
                row_id = derived_id(play.header.id, "mina")
                assert [r.money for r in self.gm["mina"].ledger if r.id == row_id] == [pay * 100]
            elif how == "amend":
                play.amend(GM, len(play.entries))
                play.delete_line(GM)
                play.accept(GM)
            else:
                getattr(play, how)(GM)

    @rule(side=sides, key=st.sampled_from([*ZOIDS, "mina"]))
    def use_the_bin(self, side, key):
        computer = self.both[side]
        sheets = computer.library.sheets
        sheets.delete(key) if sheets.get(key) else sheets.save(computer[key])

    @rule(side=sides, form=st.sampled_from(["toml", "json", "csv"]))
    def send(self, side, form):
        computer = self.both[side]
        for key in (key for key in (*ZOIDS, "mina") if not computer.library.get(key)):
            computer.library.sheets.save(computer[key])
        self.files[side].append(computer.send(form))

    @rule(side=sides, back=st.sampled_from([0, 0, 0, 1, 2, 5]), theirs=st.booleans())
    def take(self, side, back, theirs):
        if files := self.files[1 - side]:
            self.both[side].take(files[-1 - back % len(files)], theirs)

    @rule(side=sides, theirs=st.booleans())
    def hand_over(self, side, theirs):
        self.send(side, "json")
        self.take(1 - side, 0, theirs)

    @invariant()
    def money_and_items_add_up(self):
        pay_rows = {derived_id(play.header.id, "mina") for play in self.battles}
        for computer in self.both:
            start, *ledger = computer["mina"].ledger
            items = [row for row in ledger if row.id not in pay_rows and row.money != -REPAIR]
            paid_for = Counter(subject_of(row.id) for row in items if row.money < 0)
            sold = Counter(subject_of(row.id) for row in items if row.money > 0)
            owned = Counter(piece.id for key in ZOIDS for piece in bought(computer[key]))
            assert (start.money, paid_for) == (START, owned + sold)
            assert set(paid_for.values()) <= {1}
            assert all(row.id in pay_rows for row in ledger if row.experience)

    def teardown(self):
        self.hand_over(0, theirs=True)
        self.send(1, "toml")
        self.home.take(self.files[1][-1])
        assert all(self.home[key] == self.gm[key] for key in (*ZOIDS, "mina"))
        for computer in self.both:
            computer.library.close()


def test_money_and_items_always_add_up(empty_database, monkeypatch):
    monkeypatch.setattr("sheets.ids.token_hex", lambda count: IDS.randbytes(count).hex())
    long = settings(max_examples=CAMPAIGNS, stateful_step_count=STEPS, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Campaign(empty_database), settings=long)
