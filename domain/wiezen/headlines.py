"""What was played and by whom, which a line's explanation leaves out."""

from collections.abc import Iterable, Mapping

from domain.core.messages import Message, Who, say
from domain.wiezen.entries import PENALTY_NAMES, CatchDeal, Entry, FixedDeal, Penalty, TrickDeal
from domain.wiezen.presets import CLUB, name_of
from domain.wiezen.tariff import DAMES_ID


def played_by(
    what: Message | str, members: Iterable[int], marks: Iterable[tuple[int, str]], names: Mapping[int, str]
) -> Message:
    """`marks` are what each member caught. `names` may hold short ones."""
    who: tuple[object, ...] = tuple(names.get(member) or Who(member) for member in members)
    who += tuple(say("{name} {marks}", name=names.get(member) or Who(member), marks=own) for member, own in marks)
    return say("{what}: {who}", what=what, who=who) if who else say("{value}", value=what)


def line_in_words(entry: Entry) -> Message:
    """An event does not hold its contract's name, so a club's own contract goes by its id."""
    if isinstance(entry, Penalty):
        return played_by(PENALTY_NAMES[entry.kind], entry.players, (), {})
    built_in = CLUB.by_id.get(entry.contract)
    what = name_of(built_in) if built_in else say("{value}", value=entry.contract.replace("_", " ").capitalize())
    match entry:
        case TrickDeal():
            return played_by(what, entry.players, (), {})
        case FixedDeal():
            return played_by(what, (*entry.won, *entry.lost), (), {})
        case CatchDeal():
            dames = entry.contract == DAMES_ID
            marks = ((one.member, "D" * one.count if dames else f"×{one.count}") for one in entry.caught)
            return played_by(what, (), marks, {})
    return played_by(what, (), (), {})
