"""The baselines: Litestar and eventsourcing with nothing of ours. eventsourcing's variables name the database."""

from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from litestar import Litestar, get, post
from litestar.params import FromPath


class Sheet(Aggregate):
    def __init__(self):
        self.deals = []

    @event("Dealt")
    def deal(self, tricks):
        self.deals.append(tricks)


def create_app():
    sheets = Application()

    @get("/health", sync_to_thread=True)
    def health() -> dict:
        return {"status": "ok"}

    @post("/sheets", sync_to_thread=True)
    def sheet_of_sixteen_events() -> str:
        sheet = Sheet()
        for _ in range(15):
            sheet.deal(8)
        sheets.save(sheet)
        return str(sheet.id)

    @post("/sheets/{sheet_id:uuid}", sync_to_thread=True)
    def append(sheet_id: FromPath[UUID], data: dict) -> dict:
        sheet = sheets.repository.get(sheet_id)
        sheet.deal(data["tricks"])
        sheets.save(sheet)
        return {"deals": len(sheet.deals)}

    return Litestar([health, sheet_of_sixteen_events, append])
