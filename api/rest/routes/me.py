from api.rest.route import Controller, Route, Scope
from service import host, me

ROUTES = Controller("Clubs", Scope("/v1/me", host.host_access), [Route("GET", "", "get_me", me.get_me, any_role=True)])
