"""What a deal of Boston is worth: (base + step × n) × couleur × tour × chelem, in fiches."""

from typing import Literal

from msgspec import Struct

TRICKS = 13

Contract = Literal["demande_acceptee", "demande_seule", "independance"]
Couleur = Literal["petite", "belle"]
Tour = Literal["simple", "double"]

DECLARERS: dict[Contract, int] = {"demande_acceptee": 2, "demande_seule": 1, "independance": 1}


class BostonPrice(Struct, frozen=True, gc=False):
    """`steps_without_trick` is the n that is charged when the declarers take no trick at all."""

    devoir: int
    base: int
    step: int
    steps_without_trick: int


class BostonTariff(Struct, frozen=True, gc=False):
    """`belle`, `double` and `chelem` multiply."""

    demande_acceptee: BostonPrice
    demande_seule: BostonPrice
    independance: BostonPrice
    belle: int
    double: int
    chelem: int

    def price(self, contract: Contract) -> BostonPrice:
        price: BostonPrice = getattr(self, contract)
        return price


BOOK = BostonTariff(
    demande_acceptee=BostonPrice(devoir=8, base=2, step=2, steps_without_trick=13),
    demande_seule=BostonPrice(devoir=5, base=2, step=2, steps_without_trick=5),
    independance=BostonPrice(devoir=8, base=16, step=4, steps_without_trick=13),
    belle=2,
    double=2,
    chelem=2,
)


class Worth(Struct, frozen=True):
    """The terms of the formula for one deal."""

    price: BostonPrice
    made: bool
    steps: int
    couleur: int
    tour: int
    chelem: int

    @property
    def fiches(self) -> int:
        return (self.price.base + self.price.step * self.steps) * self.couleur * self.tour * self.chelem

    @property
    def signed(self) -> int:
        return self.fiches if self.made else -self.fiches


def worth(tariff: BostonTariff, contract: Contract, tricks: int, couleur: Couleur, tour: Tour) -> Worth:
    price = tariff.price(contract)
    return Worth(
        price,
        made=tricks >= price.devoir,
        steps=abs(tricks - price.devoir) if tricks else price.steps_without_trick,
        couleur=tariff.belle if couleur == "belle" else 1,
        tour=tariff.double if tour == "double" else 1,
        chelem=tariff.chelem if tricks in (0, TRICKS) else 1,
    )
