"""The headings of lists of members and of results, in Dutch, English, French and German."""

import re
from collections.abc import Mapping
from functools import cached_property

from api.imports.files import values
from api.imports.files.header import Header
from api.imports.files.sheet import HEADINGS_WITHIN, Sheet
from api.imports.files.vocabulary import Vocabulary
from domain.club.directory import bare_letters
from domain.core.messages import Message, say

_ANY_NUMBER = "nummer number numero nr no n num"
_PERSON = "speler player spieler joueur lid member mitglied membre deelnemer"
# The best word for a meaning comes first: where a file has “naam” and “speler”, the name is under “naam”.
_OF_PLAYER = {
    "number": "lidnummer lidnr lidmaatschapsnummer membernumber memberno memberid mitgliedsnummer mitgliedernummer "
    f"mitgliedsnr numerodemembre spelernummer spelersnummer spelernr {_ANY_NUMBER} {_PERSON}",
    "name": f"naam name nom volledigenaam fullname nomcomplet vollstandigername membername playername {_PERSON} "
    "naamenvoornaam naamvoornaam voornaamennaam nomprenom nometprenom namevorname",
    "first_name": "voornaam firstname vorname prenom voornamen givenname forename",
    "calling_name": "roepnaam rufname preferredname prenomusuel",
    "middle_name": "middlename middlenames tweedevoornaam zweitervorname deuxiemeprenom",
    "initials": "voorletters initialen initials initiales voorletter",
    "particle": "tussenvoegsel tussenvoegsels voorvoegsel voorvoegsels tussenv tussenvgsl tv infix particule particle "
    "namenszusatz",
    "surname": "achternaam familienaam surname lastname familyname nachname familienname nomdefamille",
}
_EMAIL = (
    "email emailadres mailadres mail emailaddress mailaddress emailadresse mailadresse courriel adresseemail "
    "adressemail adressecourriel adresseelectronique mel email1 emailadres1 email1value emailprive emailprivat"
)
MEMBERS = Vocabulary(_OF_PLAYER | {"guest": "gast guest invite", "email": _EMAIL})
RESULTS = Vocabulary(
    {
        "date": "datum date speeldatum spieldatum speeldag spieltag playday dag day tag jour journee",
        "round": "ronde round runde manche tour rondenr boompje boompjenr boom partij partie serie reeks",
        "table": "tafel table tisch tafelnr tafelnummer tischnr tischnummer tableno tablenumber boompje",
        **_OF_PLAYER,
        "score": "score scores kaartscore cardscore spielstand saldo resultaat result resultat ergebnis uitslag",
        "points": "punten points punkte ptn pts pkt",
        "dames": "dames damen queens dame",
        "player": "",  # the heading is a player's name
    }
)
OF_PLAYER = tuple(_OF_PLAYER)
NAME_PARTS = tuple(meaning for meaning in _OF_PLAYER if meaning != "number")

_STREET = re.compile("(straat|adres|street|address|rue|adresse|strasse|anschrift)(naam|name|1)?")
_HOUSE_NUMBER = re.compile("(huis|haus|house|street|straat)(nummer|number|nr|no)")


def field_of(heading: str) -> str | None:
    ranks = RESULTS.ranks(heading) or MEMBERS.ranks(heading)
    return min(ranks, key=ranks.__getitem__, default=None)


class ListHeader(Header):
    """Over a list of members or of results."""

    def fits(self, meaning: str, index: int) -> bool:
        sense, word = self.senses[index], bare_letters(self.row.cells[index])
        if sense.suffix != self._own_suffix and (not sense.sure or sense.suffix in self._name_suffixes - {""}):
            return False
        if word in _PERSON.split():
            if self.holds_numbers(index):
                return meaning == "number" and len(set(self.sample(index))) > 2
            return meaning == "name" and not any("surname" in one.ranks and one.sure for one in self.senses)
        return not (meaning == "number" and self.is_house_number(index))

    def why_unused(self, index: int) -> Message | None:
        return say("Taken for a house number.") if self.is_house_number(index) else None

    def holds_numbers(self, index: int) -> bool:
        cells = [cell for cell in self.sample(index) if not values.is_absent(cell)]
        return 2 * sum(map(values.looks_like_number, cells)) > len(cells)

    def is_house_number(self, index: int) -> bool:
        """A plain “Nr” beside a street whose cells lack their number."""
        words = [bare_letters(heading) for heading in self.row.cells]
        if index >= len(words) or words[index] not in _ANY_NUMBER.split() or any(map(_HOUSE_NUMBER.fullmatch, words)):
            return False
        for street in (index - 1, index + 1):
            if 0 <= street < len(words) and _STREET.fullmatch(words[street]):
                cells = self.sample(street)
                numbered = 2 * sum(bool(re.search(r"[0-9]\w?$|^[0-9]", cell)) for cell in cells) > len(cells)
                one_after = bare_letters(self.row.cell(street + 1)) in _ANY_NUMBER.split()
                return not numbered and (street < index or (index > 0 and not one_after))
        return False

    @cached_property
    def _name_suffixes(self) -> set[str]:
        return {sense.suffix for sense in self.senses if "name" in sense.ranks or "surname" in sense.ranks}

    @cached_property
    def _own_suffix(self) -> str:
        """What follows the name's heading tells its parts from those of, say, a partner's name."""
        names = [sense for sense in self.senses if "name" in sense.ranks or "surname" in sense.ranks]
        if sure := [sense for sense in names if sense.sure]:
            return min(sure, key=lambda sense: min(sense.ranks.values())).suffix
        return names[0].suffix if len(self._name_suffixes) == 1 else ""

    @property
    def has_name(self) -> bool:
        return "name" in self.fields or "surname" in self.fields

    @property
    def has_player(self) -> bool:
        return self.has_name or "number" in self.fields


def find_header(sheet: Sheet, vocabulary: Vocabulary, chosen: Mapping[str, str]) -> ListHeader:
    """The row near the top with the most headings; among equals, the first that is wider than a title."""
    widest = max(sum(map(bool, row.cells)) for row in sheet.rows[:HEADINGS_WITHIN])

    def likeness(header: ListHeader) -> tuple[int, bool]:
        headed = [index for index in header.fields.values() if header.senses[index:] and header.senses[index].sure]
        known = [index for index in headed if header.senses[index].ranks]
        rest = [cell for index, cell in enumerate(header.row.cells) if cell and index not in known]
        if len(known) == 1 < len(rest) and not header.has_player and all(map(values.looks_like_number, rest)):
            return 0, False  # figures, after a word such as “saldo”
        # Words such as “lid” and “no” also occur under the headings, where the plain word for name does not.
        plain_name = any(header.senses[index].ranks.get("name", 3) < 3 for index in known)
        suffixed = sum(not sense.sure for sense in header.senses)
        return len(known) + 2 * plain_name + suffixed * (suffixed > 1), 2 * sum(map(bool, header.row.cells)) > widest

    return max(ListHeader.candidates(sheet, vocabulary, chosen), key=likeness)
