"""Whatever a club does, in whatever order, each evening has one entry with its newest facts.

The model knows nothing of how the history tells games apart: each step says which evening it means.
"""

import dataclasses
import datetime
import itertools
import os
import random
import re

import pytest

from host_tools.history import mending
from host_tools.history.entry import person_named

COLOURS = ("red", "blue")
SEEDS = range(int(os.environ.get("FINCA_HISTORY_SEEDS", 10)))
STEPS = 45


@dataclasses.dataclass(eq=False)
class Evening:
    names: dict
    to_play: list
    date: str = dataclasses.field(default_factory=lambda: datetime.date.today().isoformat())
    totals: dict = dataclasses.field(default_factory=dict)
    deleted: bool = False
    # What was changed on the device while the mirror was away. The device has no clock, so an edit of
    # the same thing in the history meanwhile could not be put in order with it.
    unseen: set = dataclasses.field(default_factory=set)
    id: str = ""

    def facts(self):
        return self.date, [(self.names[colour], self.totals.get(colour)) for colour in COLOURS]


class Model:
    def __init__(self, club, make_game, seed):
        self.club, self.make_game, self.lot = club, make_game, random.Random(seed)
        self.evenings, self.downloads, self.current = [], [], None
        self.numbers = itertools.count(1)

    def name(self):
        return f"Player {next(self.numbers)}"

    def total(self):
        return next(self.numbers) % 300

    def day(self):
        return (datetime.date(2020, 1, 1) + datetime.timedelta(next(self.numbers))).isoformat()

    def on_device(self, what):
        if not self.club.follower:
            self.current.unseen.add(what)

    def kept(self, *touched, finished=False):
        """One of the evenings that the history lists, with its entry."""
        evenings = [
            each
            for each in self.evenings
            if self.entry(each) and not each.unseen & set(touched)
            if not finished or (each.totals and "end" not in each.unseen)
        ]
        evening = self.lot.choice(evenings) if evenings else None
        return evening, evening and self.entry(evening)

    def entry(self, evening):
        return self.club.archive.listing().entry(evening.id)

    # At the table.

    def begin(self):
        regulars = sorted({name for each in self.evenings for name in each.names.values()})
        red, blue = self.lot.sample([*regulars[:3], self.name(), self.name()], 2)
        game = self.make_game(self.lot.random(), red=red, blue=blue)
        if self.lot.random() < 0.3:
            self.club.start(self.make_game(0, red=blue, blue=red), self.lot.randint(1, 5))
        self.club.start(game, 20)
        self.current = Evening({"red": red, "blue": blue}, game.lines[20:])
        self.evenings.append(self.current)
        self.on_device("play")

    def finish(self):
        evening = self.current
        if evening and not evening.totals:
            evening.totals, evening.deleted = {colour: self.total() for colour in COLOURS}, False
            totals = [f"set score {colour} {total}" for colour, total in evening.totals.items()]
            self.club.play(*evening.to_play, "end", *totals)
            self.on_device("end")

    def play_on(self):
        evening = self.current
        if evening and not evening.totals and evening.to_play:
            evening.deleted = False
            self.club.play(evening.to_play.pop(0))
            self.on_device("play")

    def name_on_device(self):
        if self.current and not self.current.deleted:
            colour = self.lot.choice(COLOURS)
            self.current.names[colour] = self.name()
            self.club.name(colour, self.current.names[colour])
            self.on_device("names")

    def total_on_device(self):
        if self.current and self.current.totals and not self.current.deleted:
            colour = self.lot.choice(COLOURS)
            self.current.totals[colour] = self.total()
            self.club.play(f"set score {colour} {self.current.totals[colour]}")
            self.on_device("totals")

    def look(self):
        """Pushes an old game, steps back in it, and leaves it so."""
        evening, entry = self.kept("totals", finished=True)
        if evening:
            self.club.push(self.club.download(entry))
            self.club.play(*["undo"] * (self.club.rig.game.depth - self.lot.randint(3, 29)))
            self.current = None

    # In the history.

    def mend(self):
        what = self.lot.choice(["names", "date", "totals"])
        evening, entry = self.kept(what, finished=what == "totals")
        if not evening:
            return
        edit, rewrite = self.change(evening, what)
        if self.lot.random() < 0.5:
            self.club.edit(entry, rewrite)
        else:
            mending.edit(self.club.archive, evening.id, edit)

    def change(self, evening, what):
        """Makes a change to the model, and gives it as an edit and as a change of a record's text."""
        colour = self.lot.choice(COLOURS)
        if what == "names":
            name = evening.names[colour] = self.name()
            line = f"name {colour} "
            return mending.Edit({colour: name}), lambda text: re.sub(line + ".*", line + name, text)
        if what == "date":
            day = evening.date = self.day()
            return mending.Edit(date=day), lambda text: re.sub("date .*\n", "", text).replace(
                "players", f"date {day}\nplayers"
            )
        total = evening.totals[colour] = self.total()
        line = f"set score {colour} "
        return mending.Edit(totals={colour: str(total)}), lambda text: re.sub(
            line + ".*", f"{line}{total}", text
        )

    def rename_everywhere(self):
        evening, _ = self.kept()
        if evening and not any("names" in each.unseen for each in self.evenings):
            old = evening.names[self.lot.choice(COLOURS)]
            new = self.name()
            mending.rename(self.club.archive, person_named(old), new)
            for each in self.evenings:
                if self.entry(each):
                    each.names = {c: new if n == old else n for c, n in each.names.items()}

    def delete(self):
        evening, _ = self.kept("play", "end", "totals", "names")
        if evening:
            evening.deleted = mending.delete(self.club.archive, evening.id).name

    def restore(self):
        for evening in self.evenings:
            if evening.deleted:
                mending.restore(self.club.archive, evening.deleted)
                evening.deleted = False
                return

    # Records that go out and come back.

    def download(self):
        evening, entry = self.kept("totals", finished=True)
        if evening:
            self.downloads.append((evening, self.club.download(entry), dict(evening.totals)))

    def upload(self):
        """Of a download of any age: its result is the table's again, and so is what was edited in it."""
        if self.downloads:
            evening, text, totals = self.lot.choice(self.downloads)
            evening.totals, evening.deleted, self.current = dict(totals), False, evening
            what = self.lot.choice(["names", "date", "totals", ""])
            self.club.push(self.change(evening, what)[1](text) if what else text)

    def pull_and_push(self):
        """The record has no note of its entry, and another program may push it."""
        evening = self.current
        if evening and evening.totals and not evening.deleted and self.club.follower:
            _, rewrite = self.change(evening, self.lot.choice(["names", "date", "totals"]))
            text = rewrite(self.club.pull())
            if self.lot.random() < 0.5:
                text = re.sub(r"(move \d+.*\n)end", "end", text, count=1)
            self.club.push(text, elsewhere=self.lot.random() < 0.5)

    def come_or_go(self):
        self.club.go_away() if self.club.follower else self.club.come_back()

    def check(self):
        self.club.settle()
        if not self.club.follower:
            return
        entries = self.club.entries
        known = {evening.id for evening in self.evenings}
        new = sorted((e for e in entries if e.evening not in known), key=lambda e: e.file)
        for evening in self.evenings:
            evening.unseen.clear()
            evening.id = evening.id or new.pop(0).evening
        assert {
            entry.evening: (entry.date, [(seat.name, seat.score) for seat in entry.seats])
            for entry in entries
        } == {evening.id: evening.facts() for evening in self.evenings if not evening.deleted}
        assert len(list(self.club.archive.folder.glob("*.finca"))) == len(entries)
        if self.current and not self.current.deleted:
            assert self.club.rig.game.header.names == self.current.names


@pytest.mark.parametrize("seed", SEEDS)
def test_each_evening_has_one_entry_with_its_newest_facts(club, evening, seed):
    model = Model(club, evening, seed)
    steps = [
        *[model.begin, model.finish, model.mend, model.come_or_go] * 3,
        *[model.download, model.upload, model.pull_and_push] * 2,
        *(model.play_on, model.name_on_device, model.total_on_device, model.look),
        *(model.rename_everywhere, model.delete, model.restore),
    ]
    for step in [model.begin, model.finish, *model.lot.choices(steps, k=STEPS)]:
        print(step.__name__, "" if club.follower else "(away)")  # shown if the test fails
        step()
        model.check()
    club.come_back()
    model.check()
