from api.rest.route import Controller, Route, Scope
from api.rest.routes.scopes import IN_CLUB
from service import clubs, host

HOST = Controller(
    "Clubs",
    Scope("/v1/clubs", host.host_access),
    [Route("POST", "", "create_club", host.create_club), Route("GET", "", "list_clubs", host.list_clubs)],
)

CLUB = Controller(
    "Clubs",
    IN_CLUB,
    [
        Route("GET", "", "get_club", clubs.get_club),
        Route("PATCH", "", "change_club", clubs.change_club),
        Route("GET", "/members", "list_members", clubs.list_members),
        Route("POST", "/members", "add_member", clubs.add_member),
        Route("GET", "/members/{member}", "get_member", clubs.get_member),
        Route("PATCH", "/members/{member}", "change_member", clubs.change_member),
        Route("POST", "/members/{member}/erase", "erase_member", clubs.erase_member),
        Route("GET", "/tokens", "list_tokens", clubs.list_tokens),
        Route("POST", "/tokens", "issue_token", clubs.issue_token),
        Route("DELETE", "/tokens/{token}", "revoke_token", clubs.revoke_token),
    ],
)
