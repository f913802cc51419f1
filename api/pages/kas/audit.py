"""The audit, its sign-off, and the yearly account."""

import msgspec

from api.exports.seals import seal_mark
from api.pages.core.browser import form_expired
from api.pages.core.page import Reply
from api.pages.core.query_forms import keeps_query_form
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.messages import say
from domain.kas.audit import Pin, SignOffForm
from projections.kas.book import HEADINGS
from service.core.rights import Right
from service.kas import accounts, recording

pages = Pages(IN_SEASON)


@pages.get("/kas/audit", Right.READ, heavy=True)
@keeps_query_form
def show_audit(page: SeasonPage) -> Reply:
    query = page.query
    as_of = query.optional_integer("as_of")
    access = page.access if as_of is None else page.access.as_of(as_of)
    audit = accounts.get_audit(access, since=query.optional_date("since"), through=query.optional_date("through"))
    headings = HEADINGS | {"payment": say("Paid by members")}
    return page.render(
        "kas/audit.html",
        audit=audit,
        as_of=as_of,
        pins=msgspec.json.encode(audit.seasons).decode(),
        headings=headings,
        made=access.moment or access.now(),
        mark=seal_mark(access, audit.hash, page.origin),
    )


@pages.post("/kas/audit/sign-offs", Right.MONEY)
def sign_off(page: SeasonPage) -> Reply:
    form = page.form
    period = form.optional_date("since"), form.optional_date("through")
    body = SignOffForm(
        form.text("auditors"), form.optional_text("remark"), *period, form.integer("position"), _pins(page)
    )
    page.ask(say("A sign-off stays in the book for good. Have the auditors seen this audit?"))
    recording.sign_off(page.access, body)
    return page.redirect(f"{page.base}/kas/audit", say("The audit is signed."))


@pages.get("/kas/year", Right.READ)
def show_yearly_account(page: SeasonPage) -> Reply:
    return page.render("kas/year.html", account=accounts.get_yearly_account(page.access))


def _pins(page: SeasonPage) -> tuple[Pin, ...]:
    """The seasons as the page showed them, whatever was booked in them since."""
    try:
        return msgspec.json.decode(page.form.text("seasons"), type=tuple[Pin, ...])
    except msgspec.MsgspecError:
        raise form_expired() from None
