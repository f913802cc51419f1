"""The auditors' signature."""

import datetime as dt

from domain.context import Context
from domain.facts import Event, Form
from domain.league.events.treasury import AuditSigned, Verdict
from domain.messages import say


class SignOffForm(Form, frozen=True):
    """`position` is that of the audit which the auditors saw. Without it, they sign the audit as it is now."""

    auditors: str
    remark: str | None = None
    since: dt.date | None = None
    through: dt.date | None = None
    position: int | None = None


def sign_off(context: Context, form: SignOffForm, position: int, seal: str, verdict: Verdict) -> list[Event]:
    auditors, remark = context.remark(form.auditors, "auditors"), context.optional_remark(form.remark, "remark")
    if verdict != "clean":
        context.warn("audit_not_clean", say("This audit is not clean, and the sign-off will say so."))
    return [AuditSigned(auditors, form.since, form.through, position, seal, verdict, remark)]
