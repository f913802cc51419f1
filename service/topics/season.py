"""A season as a kind of stream: the topics of all its subjects."""

from domain.season.evolve import evolve
from journal.mapper import TopicMapper
from journal.streams import StreamKind
from service.topics import bank, bulletins, calendar, corrections, draw, imports, kas, rules, sheets, title

_SUBJECTS = (rules, calendar, draw, bulletins, sheets, imports, title, corrections, kas, bank)

SEASON = StreamKind(
    "seasons", TopicMapper({topic: one for subject in _SUBJECTS for topic, one in subject.TOPICS.items()}), evolve
)
