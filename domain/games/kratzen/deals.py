"""What happens in a game of Kratzen."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.core.facts import EventPart, MemberNumber
from domain.core.fields import about
from domain.core.glossary import Ante, PfloischLimit
from domain.core.messages import Message, Who, say
from domain.games.kratzen.pot import francs
from domain.games.play import DealRecorded, LineInserted, LineReplaced
from domain.games.state import GameEvent

if TYPE_CHECKING:
    from domain.games.kratzen.game import Kratzen


AnteWhen = Literal["every_deal", "empty_pot"]


class KratzenRules(Struct, frozen=True, gc=False):
    """Amounts are Rappen."""

    ante: Ante
    pfloisch_limit: PfloischLimit
    rounding: Annotated[int, about("The unit of every payout, in Rappen.")]
    ante_when: Annotated[AnteWhen, about("Before every deal, or only when the pot holds less than a round of antes.")]


class Play(EventPart, frozen=True):
    """`won` and `lost` hold the Kratzer and all who came along."""

    kratzer: MemberNumber
    won: tuple[MemberNumber, ...]
    lost: tuple[MemberNumber, ...]
    pfloisch: bool
    blind: bool


class Deal(EventPart, frozen=True):
    """Carries its own table and stakes, so that it keeps them whatever is announced or corrected later."""

    players: tuple[MemberNumber, ...]
    ante: int
    pfloisch_limit: int
    dealer: MemberNumber | None  # None: whoever's turn it was
    play: Play | None  # None: all passed


class KratzenStarted(GameEvent, frozen=True):
    game: str
    players: tuple[MemberNumber, ...]
    rules: KratzenRules

    def apply(self, game: "Kratzen", position: int) -> None:
        """The game was made of it."""

    def in_words(self) -> Message:
        return say("“{name}” is started.", name=self.game)


class StakesAnnounced(GameEvent, frozen=True):
    ante: int
    pfloisch_limit: int

    def apply(self, game: "Kratzen", position: int) -> None:
        game.rules = replace(game.rules, ante=self.ante, pfloisch_limit=self.pfloisch_limit)

    def in_words(self) -> Message:
        return say(
            "The ante is now {ante}, and the Pfloisch limit {limit}.",
            ante=francs(self.ante),
            limit=francs(self.pfloisch_limit),
        )


class PlayerJoined(GameEvent, frozen=True):
    member: MemberNumber
    seat: int

    def apply(self, game: "Kratzen", position: int) -> None:
        game.seats = (*game.seats[: self.seat - 1], self.member, *game.seats[self.seat - 1 :])

    def in_words(self) -> Message:
        return say("{member} joins the table.", member=Who(self.member))


class PlayerLeft(GameEvent, frozen=True):
    member: MemberNumber

    def apply(self, game: "Kratzen", position: int) -> None:
        game.seats = tuple(seated for seated in game.seats if seated != self.member)

    def in_words(self) -> Message:
        return say("{member} has left the table.", member=Who(self.member))


class KratzenDealRecorded(DealRecorded[Deal], frozen=True):
    pass


class KratzenLineReplaced(LineReplaced[Deal], frozen=True):
    pass


class KratzenLineInserted(LineInserted[Deal], frozen=True):
    pass
