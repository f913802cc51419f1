from api.rest.route import Controller, Route, Scope
from service import clubs, host
from service.access import club_access

IN_CLUB = Scope("/v1/clubs/{club}", club_access)

HOST = Controller(
    "Clubs",
    Scope("/v1/clubs", host.host_access),
    [Route("POST", "", host.create_club), Route("GET", "", host.list_clubs)],
)

CLUB = Controller(
    "Clubs",
    IN_CLUB,
    [
        Route("GET", "", clubs.get_club),
        Route("PATCH", "", clubs.change_club),
        Route("GET", "/members", clubs.list_members),
        Route("POST", "/members", clubs.add_member),
        Route("GET", "/members/{member}", clubs.get_member),
        Route("PATCH", "/members/{member}", clubs.change_member),
        Route("POST", "/members/{member}/erase", clubs.erase_member),
        Route("GET", "/tokens", clubs.list_tokens),
        Route("POST", "/tokens", clubs.issue_token),
        Route("DELETE", "/tokens/{token}", clubs.revoke_token),
    ],
)
