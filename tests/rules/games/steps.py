from domain.games import play
from tests.http.games.steps import correction


def kratzen(club, *deals, **options):
    return _with_deals(club.start_kratzen(**options), deals)


def boston(club, *deals, **options):
    return _with_deals(club.start_boston(**options), deals)


def correct(game, action, **fields):
    """Gives what changed."""
    before = game.position
    return game.after(play.correct, correction(action, **fields)).changes(since=before)


def _with_deals(game, deals):
    for deal in deals:
        game.when(play.record_deal, deal)
    return game
