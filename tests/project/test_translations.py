import re
import shutil
import subprocess
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from api.languages import CATALOGUES
from tests.http.season.steps import seat, vragen

LANGUAGES = ["nl", "de", "fr"]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return [sorted(set(re.findall(r"\{(\w*)\}", form))) for form in forms(text)]


def test_the_catalogues_hold_every_sentence_in_the_source(tmp_path):
    shutil.copytree(CATALOGUES, tmp_path, dirs_exist_ok=True)
    subprocess.run([Path(__file__).parents[2] / "scripts" / "translations", tmp_path], check=True)
    outdated = [
        path.name for path in CATALOGUES.glob("*.po") if path.read_bytes() != (tmp_path / path.name).read_bytes()
    ]
    assert outdated == [], "run scripts/translations"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sentence_is_translated_with_its_placeholders(language):
    with (CATALOGUES / f"{language}.po").open("rb") as catalogue:
        messages = [message for message in read_po(catalogue) if message.id]
    assert [message.id for message in messages if not all(forms(message.string))] == []
    assert [message.id for message in messages if placeholders(message.string) != placeholders(message.id)] == []


def test_explanations_and_refusals_come_in_the_language_asked_for(season):
    (boompje,), dutch = seat(season, [1, 2, 3, 4]), {"Accept-Language": "nl-BE,nl;q=0.9,en;q=0.8"}
    line = boompje.post("/deals", vragen(1, 3, 10), headers=dutch)["lines"][0]
    assert line["explanation"] == "8 slagen nodig, 10 gehaald: 2 + 2 overslagen"
    assert boompje.send("POST", "/deals", vragen(1, 5), dutch).json()["detail"] == "Speler 5 zit niet aan deze tafel."
    assert boompje.get()["lines"][0]["explanation"] == "8 tricks needed, 10 taken: 2 + 2 overtricks"


# The word that is used, and those that it stands for. The games' words are their rulebooks'.
WORDS = {
    "nl": {
        "binnen": "mislukken|die mislukt|^Mislukt|slag(en)? te kort",
        "gsm": "telefoon",
        "toegangscode": r"\btoken",
        "reservekopie": "back-up",
        "verbeteren": "corrigeren|gecorrigeerd",
        "inlezen": "importeren|geïmporteerd",
    },
    "de": {
        "nicht geschafft": "Gefallen|[wW]er fällt|Fällt der",
        "der Kratzende": "Kratzer",
        "Abrechnung": "Spielbuch",
        "Standblatt": "Spielbl[aä]tt",
        "Verein": r"\bClub",
        "Zugangscode": "Token",
        "ss": "ß",
    },
    "fr": {
        "mise": "[eE]njeu",
        "perdre": "[cC]hut[eé]",
        "décompte": r"\b[rR]egistre\b",
        "au repos": "[eE]xempt",
        "contestation": "[rR]éclamation",
        "code d'accès": "jeton",
        "GSM": "téléphone",
    },
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_thing_has_one_word(language):
    with (CATALOGUES / f"{language}.po").open("rb") as catalogue:
        texts = [text for message in read_po(catalogue) if message.id for text in forms(message.string)]
    # Placeholders and commands are not words of the language.
    spoken = [re.sub(r"\{\w*\}|host-token", "", text) for text in texts]
    assert [
        (word, text) for word, others in WORDS[language].items() for text in spoken if re.search(others, text)
    ] == []
