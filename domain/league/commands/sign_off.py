"""The auditors' signature."""

import datetime as dt
from typing import Annotated

from domain.club.context import Context
from domain.core.facts import Event, Form
from domain.core.fields import about
from domain.core.messages import say
from domain.league.events.treasury import AuditSigned, Verdict


class SignOffForm(Form, frozen=True):
    """`position` is that of the audit which the auditors saw. Without it, they sign the audit as it is now."""

    auditors: Annotated[str, about("Who checked the books.")]
    remark: Annotated[str | None, about("What they have to say.")] = None
    since: Annotated[dt.date | None, about("The first day that they checked.")] = None
    through: Annotated[dt.date | None, about("The last day that they checked.", "2026-09-28")] = None
    position: Annotated[int | None, about("That of the audit which they saw. Left out: as it is now.", 412)] = None


def sign_off(context: Context, form: SignOffForm, position: int, seal: str, verdict: Verdict) -> list[Event]:
    auditors, remark = context.remark(form.auditors, "auditors"), context.optional_remark(form.remark, "remark")
    if verdict != "clean":
        context.warn("audit_not_clean", say("This audit is not clean, and the sign-off will say so."))
    return [AuditSigned(auditors, form.since, form.through, position, seal, verdict, remark)]
