"""The bulletin and the reminders as e-mail. `language` is the club's, and `standings` the bulletin as text in it."""

from typing import NamedTuple

from domain.club.context import Context
from domain.club.erasing import numbers_of
from domain.club.mail import MailedBulletin
from domain.core.facts import Event
from domain.core.messages import say
from domain.core.staleness import nothing, rests_on
from domain.season import parts
from domain.season.state import Season
from projections.core.localizer import Language
from projections.mail import Letter, Mailing, bulletin_ending, bulletin_letter, bulletin_subject, reminder_letter
from service.bank.transfers import list_reminders
from service.core.early_reads import operation_scope
from service.core.rights import Right, needs
from service.mail.sending import mail_server, send_each
from service.roster import readable_emails
from service.season.bulletins import get_day_of_bulletin, get_published
from service.season.movement import get_movements
from service.season.seasons import SeasonAccess


class Circular(NamedTuple):
    """One message for all, to send from someone's own mail program."""

    subject: str
    text: str
    addresses: list[str]
    without_email: list[int]


def has_mail_server(access: SeasonAccess) -> bool:
    return access.request.runtime.settings.mail_server is not None


@needs(Right.BOARD)
def get_circular(access: SeasonAccess, bulletin: int, standings: str, language: Language) -> Circular:
    own, emails, members = access.speaking(language), readable_emails(access), _readers(access)
    return Circular(
        bulletin_subject(get_published(own, bulletin).bulletin, own.localizer),
        bulletin_ending(standings, access.state, access.today(), own.localizer),
        list({emails[one].casefold(): emails[one] for one in members if one in emails}.values()),
        [one for one in members if one not in emails],
    )


@needs(Right.BOARD)
def mail_bulletin(access: SeasonAccess, bulletin: int, standings: str, language: Language) -> Mailing:
    def check(season: Season, context: Context) -> list[Event]:
        if bulletin < len(season.bulletins):
            context.warn("outdated_bulletin", say("There is a newer bulletin than this one."))
        elif not day or day.bulletin_outdated:
            changed = say(
                "The results have changed since the standings after {date} were published.", date=published.through
            )
            context.warn("outdated_bulletin", changed)
        return []

    mail_server(access)
    own = access.speaking(language)
    (published, then), localizer = get_published(own, bulletin), own.localizer
    ending = get_circular(access, bulletin, standings, language).text
    movements, day = get_movements(then, until_bulletin=bulletin), get_day_of_bulletin(access, bulletin)

    def write(member: int) -> Letter:
        # The bulletin may have them under a number that was merged since.
        listed = (one for one in numbers_of(access.club.state, member) if one in movements.now.rows)
        why = movements.of(next(listed, member), to_them=True).sentences
        return bulletin_letter(member, published, why, ending, localizer)

    access.write(rests_on(parts.BULLETINS), check)
    return send_each(access, _readers(access), MailedBulletin(access.state.id, bulletin), write)


@needs(Right.MONEY)
def mail_reminders(access: SeasonAccess, language: Language) -> Mailing:
    mail_server(access)
    access.write(nothing, lambda *_: [])  # stores nothing, but is refused for whatever any write would be
    with operation_scope(tells_caller=False):  # no write decides on the amounts
        owing = {one.member: one for one in list_reminders(access).reminders}
    localizer = access.speaking(language).localizer
    return send_each(access, owing, None, lambda member: reminder_letter(owing[member], localizer, by_server=True))


def _readers(access: SeasonAccess) -> list[int]:
    """All who have not left. A guest only hears of a season that they played in."""
    members = access.club.state.members.values()
    return sorted(
        one.number for one in members if not one.retired and (not one.guest or one.number in access.state.seated)
    )
