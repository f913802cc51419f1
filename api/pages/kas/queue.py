"""The queue at the kassier's table. What is entered here is dated on the play day."""

import datetime as dt

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.messages import Money, Who, say, say_count
from domain.core.refusals import Impossible
from domain.kas.entries import Method
from domain.kas.recording import PaymentForm, PaymentsForm, ReversalForm, Share
from domain.season.sheets.margin import DamesNoteForm
from service.core.rights import Right
from service.kas import accounts, recording
from service.season import sheets

pages = Pages(IN_SEASON)


@pages.get("/kas/days/{date}", Right.READ)
def show_queue(page: SeasonPage, date: dt.date) -> Reply:
    return page.render("kas/queue.html", queue=accounts.get_collection(page.access, date), today=page.access.today())


@pages.post("/kas/days/{date}/payments", Right.MONEY)
def take_payment(page: SeasonPage, date: dt.date) -> Reply:
    form = page.form
    body = PaymentForm(form.integer("member"), form.money("amount"), form.choice("method", Method), date=date)
    # The row's own button was pressed, which says what is owed, while its fold may be closed on something else.
    if (shown := form.optional_integer("shown")) and shown != body.amount:
        typed = Money(body.amount)
        page.ask(say("You typed {typed}, and the row shows {shown}. Record {typed}?", typed=typed, shown=Money(shown)))
    elif shown and body.method != "cash":
        page.ask(say("You chose a transfer, not cash. Record it as a transfer?"))
    recording.record_payment(page.access, body)
    notice = say("{member} paid {amount}.", member=Who(body.member), amount=Money(body.amount))
    return page.redirect(f"{page.base}/kas/days/{date}#member-{body.member}", notice)


@pages.post("/kas/days/{date}/together", Right.MONEY)
def take_payments(page: SeasonPage, date: dt.date) -> Reply:
    """The amounts come from the form: they are what the kassier saw, whatever was entered since."""
    shares = tuple(Share(member, page.form.money(f"owed-{member}")) for member in page.form.integers("members"))
    if not shares:
        raise Impossible("choice_needed", "Tick who has paid.", field="members")
    recording.record_payments(page.access, PaymentsForm(shares, page.form.choice("method", Method), date=date))
    total = Money(sum(share.amount for share in shares))
    notice = say_count("{count} member paid {amount}.", "{count} members paid {amount}.", len(shares), amount=total)
    return page.redirect(f"{page.base}/kas/days/{date}", notice)


@pages.post("/kas/days/{date}/undo", Right.MONEY)
def undo_payment(page: SeasonPage, date: dt.date) -> Reply:
    reason = page.localizer.say(say("Tapped by mistake."))
    reversal = recording.reverse_entry(page.access, page.form.integer("entry"), ReversalForm(reason, date=date))
    return page.redirect(f"{page.base}/kas/days/{date}#member-{reversal.member}", say("The payment is reversed."))


@pages.post("/kas/days/{date}/dames", Right.MONEY)
def note_dames(page: SeasonPage, date: dt.date) -> Reply:
    sheet = sheets.get_boompje(page.access, page.form.integer("boompje"))
    dames = tuple(page.form.optional_dames(f"dames_{seat.member}") or 0 for seat in sheet.seats)
    sheets.note_dames(page.access, sheet.number, DamesNoteForm(dames))
    return page.redirect(f"{page.base}/kas/days/{date}", say("The dames are noted."))
