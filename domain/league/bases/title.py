from domain.bases import events_of
from domain.corrections import Corrected
from domain.league.events.days import RoundDrawn, TableAdded
from domain.league.events.play import ResultImported
from domain.league.events.title import TitleEvent

title = events_of(TitleEvent, Corrected, RoundDrawn, TableAdded, ResultImported)
"""Whatever can change who is champion, once all sheets are in."""
