import pytest

from domain.club.honours import MAX_PAST_CHAMPIONS, PastChampionAdded, add_past_champion
from domain.club.tokens import MAX_TOKENS, TokenIssued, TokenRevoked, issue_token, revoke_token
from tests.support.rules import text


def test_only_tokens_in_force_count_toward_the_most_and_cards_never_do(club):
    club.given(*(TokenIssued(f"t{number}", "reader", None, "hash") for number in range(MAX_TOKENS)))
    assert club.refused(issue_token, {"role": "reader"}, "new", "hash") == (409, "too_many_tokens")
    card = club.when(issue_token, {"role": "member", "member": 1}, "card", "hash")
    assert card == [TokenIssued("card", "member", None, "hash", 1)]
    club.given(TokenRevoked("t0"))
    assert club.when(issue_token, {"role": "reader"}, "new", "hash") == [TokenIssued("new", "reader", None, "hash")]


def test_revoking_a_token_twice_stores_it_once(club):
    club.given(TokenIssued("t", "reader", None, "hash"))
    assert [club.when(revoke_token, "t", False) for _ in range(2)] == [[TokenRevoked("t")], []]


@pytest.mark.parametrize("form", [{"role": "member"}, {"role": "board", "member": 1}])
def test_a_card_names_its_member_and_no_other_token_does(club, form):
    assert club.refused(issue_token, form, "t", "hash") == (422, "invalid_member")


def test_the_honours_have_a_most(club):
    club.given(*(PastChampionAdded(entry, 1998, text("Staf")) for entry in range(1, MAX_PAST_CHAMPIONS + 1)))
    assert club.refused(add_past_champion, {"start_year": 1999, "name": "Mia"}, ()) == (409, "too_many_champions")
