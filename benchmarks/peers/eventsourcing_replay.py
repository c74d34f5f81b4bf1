"""The eventsourcing library replaying one aggregate of small events from a SQLite file, with no snapshots."""

import json
import sys

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.work import EVENTS, milliseconds


class Hero(Aggregate):
    def __init__(self) -> None:
        self.spent = 0

    @event("Spent")
    def spend(self, points: int, aspect: str, why: str) -> None:
        self.spent += points


store, hero = (
    Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{sys.argv[1]}/events"}),
    Hero(),
)
for _ in range(EVENTS - 1):
    hero.spend(1, "Power", "a re-roll")
store.save(hero)
print(json.dumps({"replay": milliseconds(lambda: store.repository.get(hero.id), runs=3, warm_up=0)}))
