"""A thin client, so that tests read as what a user does."""

from dataclasses import dataclass, replace

import httpx

from tests.support.server import HOST_TOKEN


@dataclass(frozen=True)
class Client:
    """`get`, `post` and the like expect success and return the JSON; `send` returns the response."""

    http: httpx.Client
    path: str = ""
    token: str | None = HOST_TOKEN

    def at(self, path):
        return replace(self, path=self.path + path)

    def using(self, token):
        return replace(self, token=token)

    def as_role(self, role):
        club = "/".join(self.path.split("/")[:4])
        return self.using(Client(self.http, club).post("/tokens", {"role": role, "label": role})["token"])

    def send(self, method, path="", body=None, headers=None, **query):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        return self.http.request(method, self.path + path, params=query or None, headers=headers, **content)

    def expect(self, status, method, path="", body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def get(self, path="", **options):
        return self.expect(200, "GET", path, **options)

    def post(self, path="", body=None, **options):
        return self.expect(200 if options.get("dry_run") else 201, "POST", path, body, **options)

    def put(self, path="", body=None, **options):
        return self.expect(200, "PUT", path, body, **options)

    def patch(self, path="", body=None, **options):
        return self.expect(200, "PATCH", path, body, **options)

    def refused(self, method, path="", body=None, **options):
        """The status and code of a refusal, which must be a problem document and must store nothing."""
        watched = "" if self.path else "/v1/clubs"
        before = self.send("GET", watched).content
        response = self.send(method, path, body, **options)
        assert response.headers["content-type"] == "application/problem+json", response.text
        assert response.json()["detail"]
        assert self.send("GET", watched).content == before
        return response.status_code, response.json()["code"]


def found_club(host, slug="de-troef", members=12):
    host.post("/v1/clubs", {"id": slug, "name": "De Troef"})
    club = host.at(f"/v1/clubs/{slug}")
    for number in range(1, members + 1):
        club.post("/members", {"name": f"Speler {number}"})
    return club
