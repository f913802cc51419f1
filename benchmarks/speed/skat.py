"""pyskat, a tournament scorer from PyPI, with 60 players and 30 rounds. It runs in an environment of its own."""

from datetime import UTC, datetime
from random import Random

import sqlmodel
from pyskat import api
from pyskat.data_model import Match, Player, Result, Session
from pyskat.database import get_db_engine


def create_app():
    lot, players = Random(1), [Player(id=number, name=f"Player {number}") for number in range(1, 61)]
    with sqlmodel.Session(get_db_engine("sqlite:///pyskat.db")) as database:
        for round in range(1, 31):
            database.add(Session(id=round, date=datetime(2026, 9, 28, tzinfo=UTC)))
            order = lot.sample(players, len(players))
            for first in range(0, len(order), 4):
                table = order[first : first + 4]
                results = [Result(player=one, score=lot.randrange(500), won=3, lost=1) for one in table]
                database.add(Match(session_id=round, players=table, results=results))
        database.commit()
    app = api.create_app()
    app.get("/health")(lambda: "ok")
    return app
