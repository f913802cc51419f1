"""Mail is in the club's language, whoever sends it."""

from api.languages import in_club_language
from api.pages.season.bulletin_files import as_message
from domain.core.facts import Form
from projections.core.localizer import Language
from projections.mail import Mailing
from service.core.rights import serves
from service.mail import letters
from service.season.bulletins import get_published
from service.season.seasons import SeasonAccess


class SendForm(Form, frozen=True):
    """It has no fields."""


@serves(letters.mail_bulletin)
def send_bulletin(access: SeasonAccess, bulletin: int, body: SendForm) -> Mailing:
    """Mail each member their own message about a bulletin. Sent again, it goes on with who is left.

    It needs `BOOMPJE_SMTP_URL`. A dry run shows the messages.
    """
    return letters.mail_bulletin(access, bulletin, standings_text(access, bulletin), club_language(access))


@serves(letters.mail_reminders)
def send_reminders(access: SeasonAccess, body: SendForm) -> Mailing:
    """Mail a reminder to everyone who owes something, and had none in the last seven days.

    It needs `BOOMPJE_SMTP_URL`. A dry run shows the messages.
    """
    return letters.mail_reminders(access, club_language(access))


def standings_text(access: SeasonAccess, bulletin: int) -> str:
    """It has a link only if the host says where this server is reached from outside."""
    return as_message(get_published(in_club_language(access), bulletin), access.request.runtime.settings.public_url)


def club_language(access: SeasonAccess) -> Language:
    return in_club_language(access).request.language
