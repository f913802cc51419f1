"""Any event as one sentence, for telling someone what another person did."""

from domain.facts import StreamEvent
from domain.games.state import GameEvent
from domain.messages import Message
from projections.in_words import days, money, sheets, title


def in_words(event: object) -> Message:
    if isinstance(event, StreamEvent | GameEvent):
        return event.in_words()
    for subject in (sheets.in_words, days.in_words, money.in_words, title.in_words):
        if sentence := subject(event):
            return sentence
    raise TypeError(f"there are no words for {type(event).__name__}")
