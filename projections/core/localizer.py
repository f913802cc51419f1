"""Turns messages, member numbers and text references into text, in one reader's language."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from fractions import Fraction
from gettext import NullTranslations

from domain.club.directory import bare_letters
from domain.club.seasons import among_friends
from domain.club.state import Club
from domain.core.facts import TextRef
from domain.core.messages import Caution, Message, Money, PlainName, SeasonTitle, Who, say
from projections.core import notation
from projections.core.views import ActorView, WarningView


@dataclass(frozen=True, eq=False)
class Language:
    code: str = "en"
    locale: str = "en_GB"
    translations: NullTranslations = field(default_factory=NullTranslations)

    def money(self, cents: int, currency: str = "EUR") -> str:
        return notation.money(cents, currency, self.locale)

    def number(self, value: int | float | Decimal | Fraction, pattern: str = "#,##0.##") -> str:
        exact = Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else value
        return notation.number(exact, pattern, self.locale).replace("-", "−")

    def date(self, day: date) -> str:
        return notation.day(day, "long", self.locale)


ENGLISH = Language()

ROLE_NAMES = {
    "host": say("Host"),
    "board": say("Board"),
    "kassier": say("Kassier"),
    "scorer": say("Scorer"),
    "reader": say("Reader"),
    "member": say("Member"),
    "table": say("Table"),
}


@dataclass(frozen=True)
class Localizer:
    language: Language = ENGLISH
    club: Club | None = None
    club_texts: Mapping[str, str] = field(default_factory=dict)
    remarks: Mapping[str, str] = field(default_factory=dict)
    withheld: Container[str] = ()  # the ids of remarks that are not for this reader

    def name(self, member: int) -> str | None:
        known = self.club.members.get(member) if self.club else None
        return self.club_text(known.names[-1]) if known else None

    def names(self) -> dict[int, str]:
        """Without the numbers that were merged."""
        members = [one.number for one in self.club.members.values() if not one.merged] if self.club else []
        return {member: name for member in members if (name := self.name(member)) is not None}

    def who(self, member: int) -> str:
        """A name to print that is nobody else's, also for someone erased."""
        return self.display_name(member) or self.plain_name(member)

    def who_in_short(self, member: int) -> str:
        """As `who`, for a narrow column."""
        return self.short_name(member) or self.plain_name(member)

    def plain_name(self, member: int) -> str:
        """As `who`, where the member's number stands beside it."""
        return self.name(member) or self.say(say("Member {number}", number=member))

    def display_name(self, member: int) -> str | None:
        return self.club.member_names(self.club_text).full.get(member) if self.club else None

    def short_name(self, member: int) -> str | None:
        return self.club.member_names(self.club_text).short.get(member) if self.club else None

    def club_title(self) -> str:
        """What to print for the club, also if its name was erased."""
        assert self.club, "only for a reader who is in a club"
        return self.club_text(self.club.name) or self.club.id

    def season_name(self, season: str) -> str | None:
        named = self.club.season_names.get(season) if self.club else None
        return self.club_text(named.name) if named else None

    def season_title(self, season: str) -> str:
        """What to print for a season, also for one without a name."""
        day = among_friends(season)
        return self.season_name(season) or (self.say(say("Among friends, {date}", date=day)) if day else season)

    def venue(self, season: str) -> str | None:
        named = self.club.season_names.get(season) if self.club else None
        return self.club_text(named.venue) if named else None

    def club_text(self, ref: TextRef | None) -> str | None:
        return self._unless_erased(self.club_texts, ref)

    def text(self, ref: TextRef | None) -> str | None:
        return None if ref and ref.text_id in self.withheld else self._unless_erased(self.remarks, ref)

    def actor(self, actor: str) -> ActorView:
        """An actor is stored as its role, or as `role:id`."""
        role, _, token_id = actor.partition(":")
        token = self.club.tokens.get(token_id) if self.club else None
        return ActorView(role, token.id if token else None, self.club_text(token.label) if token else None)

    def signature(self, actor: str) -> str:
        """Who recorded something, in words."""
        view = self.actor(actor)
        return self.holder(view.role, view.label)

    def holder(self, role: str, label: str | None) -> str:
        """A label that only repeats the role is left out."""
        name = self.say(ROLE_NAMES[role]) if role in ROLE_NAMES else role
        return f"{name} ({label})" if label and label.casefold() not in (name.casefold(), role) else name

    def warning(self, caution: Caution, boompje: int | None = None) -> WarningView:
        return WarningView(caution.code, self.say(caution.message), caution.blocks, caution.line, boompje)

    def say(self, message: Message) -> str:
        translations = self.language.translations
        if message.plural is None:
            template = translations.gettext(message.template)
        else:
            template = translations.ngettext(message.template, message.plural, message.count)
        return template.format_map({key: self._word(value) for key, value in message.values})

    def say_all(self, messages: Iterable[Message]) -> str:
        return " ".join(map(self.say, messages))

    def _word(self, value: object) -> object:
        match value:
            case int() | str():
                return value
            case Message():
                return self.say(value)
            case PlainName(member):
                return self.plain_name(member)
            case Who(member):
                return self.who(member)
            case SeasonTitle(season):
                return self.season_title(season)
            case Money(cents, currency):
                return self.language.money(cents, currency)
            case TextRef():
                return self.text(value) or "…"
            case date():
                return self.language.date(value)
            case tuple():
                return ", ".join(str(self._word(item)) for item in value)
        return value

    def _unless_erased(self, texts: Mapping[str, str], ref: TextRef | None) -> str | None:
        # Another worker may have erased a text that this one still holds.
        if ref is None or (self.club and ref.text_id in self.club.erased_texts):
            return None
        return texts.get(ref.text_id)


def name_order(name: str) -> tuple[str, str]:
    """Sorts names as a Belgian phone book does: accents, case, spaces and apostrophes do not count."""
    return bare_letters(name), name
