import pytest

from domain.club.members import MemberAdded
from domain.club.person import Person
from tests.support.rules import text

OTHERS = ("Jan Claes", "Mia Peeters", "Jos Peeters", "Els Maes")


@pytest.mark.parametrize(
    ("name", "written", "named"),
    [
        ("Jan Peeters", "Bloemen voor jan peeters.", True),
        ("Jan Peeters", "PEETERS-WOUTERS JAN", True),
        ("Jan Peeters", "Jan en Mia Peeters", True),
        ("Jan Peeters", "Jan Claes, Mia Peeters en Jan Peeters", True),
        ("Jan Peeters", "Jan Claes en Mia Peeters", False),
        ("Jan Peeters", "Jan komt later", False),
        ("Jan Peeters", "Jana Peetersen", False),
        ("Jan Peeters", "PEETERS J.", False),  # that may be Jos
        ("Rik Peeters", "PEETERS R.", True),
        ("Désiré D'Hondt", "DHONDT DESIRE", True),
        ("An Van den Berghe", "VANDENBERGHE A", True),
        ("An Vandenberghe", "VAN DEN BERGHE AN", True),
        ("Els Maes", "MAES ELS", False),  # her namesake stays
        ("Urs", "Geburtstag von Urs", True),
        ("Jan", "Jan Claes betaalt", False),
        ("An", "an der Kasse", False),
    ],
)
def test_a_text_names_someone_however_it_spells_them_unless_it_means_others(club, name, written, named):
    club.given(*(MemberAdded(number, text(one), False) for number, one in enumerate((name, *OTHERS), 50)))
    assert Person(club.state, [50], club.localizer.club_text).is_named_in(written) is named
