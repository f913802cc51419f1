def called(club, *numbers):
    members = {one["number"]: one for one in club.get("/members")["members"]}
    return [(members[one]["display_name"], members[one]["short_name"]) for one in numbers]


def test_what_members_are_called_follows_every_change_of_the_list(club):
    club.patch("/members/1", {"name": "Van Damme Jos"})
    assert called(club, 1) == [("Van Damme Jos", "Jos")]

    namesake = {"name": "Van Damme Jos", "namesake": True}
    assert club.post("/members", namesake | {"number": 40}, dry_run=True)["short_name"] == "Jos (40)"
    assert called(club, 1) == [("Van Damme Jos", "Jos")]

    assert club.post("/members", namesake | {"number": 40})["name"] == "Van Damme Jos"
    assert called(club, 1, 40) == [("Van Damme Jos (1)", "Jos (1)"), ("Van Damme Jos (40)", "Jos (40)")]

    club.patch("/members/40", {"name": "Jos Maes"})
    assert called(club, 1, 40) == [("Van Damme Jos", "Jos V.D."), ("Jos Maes", "Jos M.")]

    club.post("/members/40/erase")
    assert called(club, 1, 40) == [("Van Damme Jos", "Jos"), (None, None)]
