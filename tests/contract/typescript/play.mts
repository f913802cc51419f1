// Plays a boompje through a client that knows only the OpenAPI document. Each @ts-expect-error must fail to compile.
import createClient from "openapi-fetch";
import type { components, paths } from "./boompje.js";

type Deal = components["schemas"]["DealForm"];

declare const process: { argv: string[] };
const [baseUrl, token] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

async function ok<T>(request: Promise<{ data?: T; error?: components["schemas"]["Problem"] }>): Promise<T> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const club = "de-typist";
const path = { club, season: "2026-2027" };
await ok(api.POST("/v1/clubs", { body: { id: club, name: "De Typist" } }));
for (const name of ["An", "Bert", "Cis", "Dré"]) {
  await ok(api.POST("/v1/clubs/{club}/members", { params: { path }, body: { name } }));
}
await ok(api.POST("/v1/clubs/{club}/seasons", { params: { path }, body: { id: path.season, start_year: 2026 } }));
await ok(
  api.POST("/v1/clubs/{club}/seasons/{season}/days/{date}/rounds", {
    params: { path: { ...path, date: "2026-09-28" } },
    body: { tables: [[1, 2, 3, 4]] },
  }),
);

function play(body: Deal, key: string) {
  return api.POST("/v1/clubs/{club}/seasons/{season}/boompjes/{boompje}/deals", {
    params: { path: { ...path, boompje: 1 }, header: { "Idempotency-Key": key } },
    body,
  });
}

// @ts-expect-error: tricks are a number
const mistyped: Deal = { contract: "vragen", players: [1, 2], tricks: "9" };

const { error } = await play({ contract: "vragen", players: [1, 2], tricks: 14 }, "too-many");
for (let deal = 1; deal <= 15; deal++) {
  await ok(play({ contract: "vragen", players: [1, deal <= 10 ? 2 : 3], tricks: 8, deal }, `deal-${deal}`));
}
const sheet = await ok(play({ contract: "dames", caught: [{ member: 4, dames: 4 }] }, "deal-16"));
const { standings } = await ok(api.GET("/v1/clubs/{club}/seasons/{season}/standings", { params: { path } }));
const { events } = await ok(api.GET("/v1/clubs/{club}/seasons/{season}/events", { params: { path } }));

const contracts: string[] = [];
for (const event of events) {
  if (event.type === "deal.recorded") contracts.push(event.data.entry.contract);
  // @ts-expect-error: only a deal has an entry
  if (event.type === "boompje.finished") event.data.entry;
}

console.log(
  JSON.stringify({
    refused: error?.field,
    status: sheet.status,
    scores: sheet.seats.map((seat) => seat.score),
    standings: standings.map((row) => [row.name, row.points]),
    contracts,
  }),
);
