"""Scripts on a club's own website, in a real browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

MANUAL = (Path(__file__).parents[3] / "docs/api/following.md").read_text(encoding="utf-8")
WIDGET = re.search(r"```html\n(.*?)```", MANUAL, re.DOTALL)[1]

FOLLOW_A_DEAL = """async ([server, season, token]) => {
  const post = (path, body) => fetch(server + season + path, {
    method: "POST",
    headers: {Authorization: `Bearer ${token}`, "Content-Type": "application/json", "Idempotency-Key": path},
    body: JSON.stringify(body),
  }).then(answer => answer.json());
  const link = await post("/events/live-link");
  const live = new EventSource(`${server}${link.path}&type=deal.recorded`);
  const heard = new Promise((resolve, reject) => { live.onmessage = resolve; live.onerror = reject; });
  await post("/boompjes/1/deals", {contract: "sol5", players: [2], tricks: 5});
  const refused = await fetch(`${server}${season}/dames`);
  const read = await fetch(`${server}${season}?asof=1`, {headers: {Authorization: `Bearer ${token}`}});
  return [
    JSON.parse((await heard).data).data.entry.players,
    (await refused.json()).code,
    read.headers.get("Boompje-Unknown-Parameters"),
  ];
}"""


def test_the_manuals_widget_shows_the_standings_and_follows_them(website, server, club, season):
    club.patch("", {"public": True})
    club.patch("/members/1", {"name": "<b>An</b>"})
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    season.post("/boompjes/1/totals", {"scores": [9, 3, -3, -9]})
    rows = website(re.sub('https://[^"]+', server.url + season.path, WIDGET)).get_by_role("row")
    expect(rows).to_have_count(4)
    expect(rows.first.get_by_role("cell")).to_have_text(["1", "<b>An</b>", "10"])
    season.post("/boompjes/2/totals", {"scores": [9, 3, -3, -9]})
    expect(rows).to_have_count(8)


def test_a_script_with_a_token_writes_follows_the_feed_and_reads_refusals(website, server, season):
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    arguments = [server.url, season.path, season.as_role("scorer").token]
    assert website("").evaluate(FOLLOW_A_DEAL, arguments) == [[2], "token_required", "asof"]
