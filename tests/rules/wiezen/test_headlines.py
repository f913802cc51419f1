"""A line in words: what was played, and by whom."""

import pytest

from domain.season.sheets.lines import record_deal
from domain.wiezen.headlines import line_in_words


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        ({"contract": "vragen", "players": [1, 3], "tricks": 9}, ["Vragen", "Speler 1", "Speler 3"]),
        ({"contract": "pico", "won": [4], "lost": [2]}, ["Pico", "Speler 4", "Speler 2"]),
        ({"contract": "dames", "caught": [{"member": 2, "dames": 4}]}, ["Speler 2 DDDD"]),
    ],
)
def test_a_line_names_its_contract_and_only_those_who_played_it(season, deal, words):
    (boompje,) = season.seat([1, 2, 3, 4])
    boompje.when(record_deal, deal)
    said = season.localizer.say(line_in_words(season.state.boompje(1).lines[0].entry))
    assert [one for one in words if one not in said] == []
    assert said.count("Speler") == " ".join(words).count("Speler")
