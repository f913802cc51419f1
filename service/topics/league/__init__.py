from domain.league.evolve import evolve
from journal.mapper import TopicMapper
from journal.streams import StreamKind
from service.topics.league import corrections, days, money, play, title

SEASON = StreamKind(
    "seasons", TopicMapper({**days.TOPICS, **play.TOPICS, **title.TOPICS, **corrections.TOPICS, **money.TOPICS}), evolve
)
