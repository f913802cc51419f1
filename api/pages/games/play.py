"""The pages that every game has: the next deal, the ledger, the finish and settling up."""

from api.exports.downloads import export_ledger
from api.pages.core.page import Reply
from api.pages.core.routing import Pages
from api.pages.games.game import GameKind, GamePage
from domain.core.messages import say
from domain.games.play import FinishGameForm, GameDated, GameDateForm, ReopenGameForm
from domain.games.settling import PaidTransferForm
from service.core.paging import LARGEST_PAGE
from service.core.rights import Right
from service.games import play


def pages_of(game: GameKind) -> Pages:
    pages = Pages(game.scope)

    @pages.get("", Right.OWN)
    def show_game(page: GamePage) -> Reply:
        if play.get_game_facts(page.access).finished:
            return game.render(page, "settle")
        return game.render(page, "play", last=play.list_lines(page.access).lines[-1:])

    @pages.post("/deals", Right.SCORE)
    def record_deal(page: GamePage) -> Reply:
        ledger = play.record_deal(page.access, game.read_deal(page.form))
        return page.redirect(page.base, say("Deal {deal} is stored.", deal=ledger.deals))

    @pages.get("/lines", Right.OWN)
    def show_ledger(page: GamePage) -> Reply:
        corrections = play.list_corrections(page.access, limit=LARGEST_PAGE).corrections if page.may(Right.READ) else []
        return game.render(page, "ledger", listed=play.list_lines(page.access), corrections=corrections)

    @pages.get("/finish", Right.SCORE)
    def confirm_finish(page: GamePage) -> Reply:
        if play.get_game_facts(page.access).finished:
            return page.redirect(page.base)
        return game.render(page, "finish", finished=play.finish(page.preview, FinishGameForm()))

    pages.post("/date", Right.SCORE)(change_date)
    pages.post("/finish", Right.SCORE)(finish)
    pages.post("/reopen", Right.BOARD)(reopen)
    pages.post("/payments", Right.SETTLE)(mark_paid)
    pages.post("/payments/{payment}/withdraw", Right.SETTLE)(withdraw_payment)
    pages.get("/ledger.csv", Right.OWN)(download_csv)
    pages.get("/ledger.xlsx", Right.OWN)(download_xlsx)
    return pages


def change_date(page: GamePage) -> Reply:
    ledger = play.change_date(page.access, GameDateForm(page.form.date("date")))
    return page.redirect(f"{page.base}/lines", GameDated(ledger.date).in_words())


# Whatever leads to the settling up leaves no notice: that would move the rows under a finger that taps twice.


def finish(page: GamePage) -> Reply:
    play.finish(page.access, FinishGameForm())
    return page.redirect(page.base)


def reopen(page: GamePage) -> Reply:
    play.reopen(page.access, ReopenGameForm(page.form.text("reason")))
    return page.redirect(page.base, say("The game is open again."))


def mark_paid(page: GamePage) -> Reply:
    paid = PaidTransferForm(page.form.integer("payer"), page.form.integer("payee"), page.form.integer("amount"))
    play.mark_paid(page.access, paid)
    return page.redirect(page.base)


def withdraw_payment(page: GamePage, payment: int) -> Reply:
    play.withdraw_payment(page.access, payment)
    return page.redirect(page.base)


def download_csv(page: GamePage) -> Reply:
    return page.download(export_ledger(page.access, "csv", locale=page.localizer.language.locale))


def download_xlsx(page: GamePage) -> Reply:
    return page.download(export_ledger(page.access, "xlsx", locale=page.localizer.language.locale))
