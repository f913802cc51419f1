"""The board prints members' cards, replaces a lost one, and stops one."""

from api.pages.club.tokens import welcome_code
from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, Pages
from domain.club.tokens import TokenForm
from domain.core.messages import Who, say
from domain.core.refusals import Impossible
from projections.core.localizer import name_order
from service.club import members, tokens
from service.core.rights import Right

pages = Pages(IN_CLUB)


@pages.get("/cards", Right.BOARD)
def list_cards(page: ClubPage) -> Reply:
    playing = [one for one in members.list_members(page.access).members if not one.retired]
    playing.sort(key=lambda one: name_order(page.localizer.who(one.number)))
    cards = {one.member: one for one in tokens.list_tokens(page.access).tokens if not one.revoked}
    return page.render(
        "club/cards.html",
        without=[one for one in playing if one.number not in cards],
        cards=[cards[one.number] for one in playing if one.number in cards],
    )


@pages.post("/cards", Right.BOARD)
def print_cards(page: ClubPage) -> Reply:
    if not (members := dict.fromkeys(page.form.integers("member"))):
        raise Impossible("nobody_chosen", "Tick at least one name.", field="member")
    holders = tokens.card_holders(page.access)
    if replaced := tuple(Who(one) for one in members if one in holders):
        page.ask(say("The present card of {member} will stop for good, on every device.", member=replaced))
    issued = tokens.issue_tokens(page.access, [TokenForm("member", member=one) for one in members])
    # No redirect, since the secrets are kept nowhere that a next page could read them from.
    return page.render("club/card_sheet.html", cards=[(one, welcome_code(page, one)) for one in issued if one.token])


@pages.post("/cards/{member}/stop", Right.BOARD)
def stop_card(page: ClubPage, member: int) -> Reply:
    cards = tokens.cards_of(page.access, member)
    page.ask(say("The present card of {member} will stop for good, on every device.", member=Who(member)))
    for card in cards:
        tokens.revoke_token(page.access, card)
    return page.redirect(f"{page.base}/cards", say("The card is stopped."))
