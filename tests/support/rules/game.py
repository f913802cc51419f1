from domain.games import play
from projections.games import projection_of
from projections.games.ledgers import warnings
from projections.games.lines import changes, line_view
from tests.support.rules.stream import Stream, plain


class Game(Stream):
    """A game of Kratzen or Boston."""

    def __init__(self, club, evolve, deal_form, correction_form):
        super().__init__(club, evolve, {play.record_deal: deal_form, play.correct: correction_form})

    def ledger(self):
        return plain(projection_of(self.state).ledger(self.state, self.position, self.localizer))

    def lines(self):
        return plain([line_view(self.state, row, self.localizer) for row in self.state.rows])

    def changes(self, since):
        changed = changes(self.as_of(since).state, self.state, self.localizer)
        return plain({"changes": changed, "warnings": warnings(self.state, self.localizer)})
