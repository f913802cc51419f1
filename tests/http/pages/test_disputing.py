from tests.support.pages.browsing import address
from tests.support.pages.careless import objections
from tests.support.pages.plain import form_fields, submit
from tests.support.pages.tables import VRAGEN, seat_table


def test_a_dispute_outlasts_the_next_deal_and_a_second_one_is_asked_about(http, club):
    season = seat_table(club)
    season.post("/boompjes/1/deals", VRAGEN)
    submit(http, "/sign-in", token=club.as_role("reader").token)
    disputes, typed = f"{address(season)}/disputes", {"line": "1", "reason": "Tien slagen"}
    first, second = (form_fields(http.get(f"{disputes}/new?boompje=1").text, disputes) | typed for _ in range(2))
    season.post("/boompjes/1/deals", VRAGEN)
    for _double_tap in range(2):
        assert "The board will look into it." in http.post(disputes, data=first).text
    assert objections(http.post(disputes, data=second)) == ["Dispute 1 about this is waiting for the board already."]
    assert len(season.get("/disputes")["disputes"]) == 1
