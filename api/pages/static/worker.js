// Lets a sheet, and the code that leads to it, open without a connection. Browsers allow this under HTTPS only.
// It keeps the last copy of each sheet that asks for that, and leaves all other pages alone.
"use strict";

const PATIENCE_MS = 4000;
const SHEETS_KEPT = 8;
const SHEET = /^\/clubs\/[^/]+\/seasons\/[^/]+\/boompjes\/\d+$/;
const CODE = /^\/t\/bpj_table\.([^.]+)\.([^.]+)\.(\d+)\./;

const copyOf = (sheet) => caches.match(sheet, { cacheName: sheet });

async function keep(sheet, answer) {
  const page = await answer.clone().text();
  // A sheet on which this phone may no longer write must not stay on it.
  if (answer.status !== 200 || !page.includes('id="sheet-state"')) return caches.delete(sheet);
  const cache = await caches.open(sheet);
  const files = [...page.matchAll(/(?:href|src)="(\/static\/[^"]+)"/g)].map((found) => found[1]);
  const missing = await Promise.all([...new Set(files)].map(async (file) => ((await cache.match(file)) ? [] : [file])));
  await cache.addAll(missing.flat());
  await cache.put(sheet, answer);
  await Promise.all((await caches.keys()).slice(0, -SHEETS_KEPT).map((old) => caches.delete(old)));
}

async function freshOr(kept, fresh) {
  if (!kept) return fresh;
  const usable = fresh.then((answer) => (answer.status < 500 ? answer : kept), () => kept);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

async function openSheet(event, sheet) {
  const fresh = fetch(event.request);
  event.waitUntil(fresh.then((answer) => answer.status < 500 && keep(sheet, answer.clone())).catch(() => null));
  return freshOr(await copyOf(sheet), fresh);
}

async function openCode(event, [, club, season, boompje]) {
  const sheet = `/clubs/${club}/seasons/${season}/boompjes/${boompje}`;
  return freshOr((await copyOf(sheet)) && Response.redirect(sheet), fetch(event.request));
}

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// The page that installs this worker was loaded without it.
addEventListener("message", (event) => {
  const sheet = event.data;
  event.waitUntil(copyOf(sheet).then(async (kept) => kept ?? keep(sheet, await fetch(sheet))).catch(() => null));
});

addEventListener("fetch", (event) => {
  const { pathname, searchParams } = new URL(event.request.url);
  if (event.request.method !== "GET" || searchParams.has("pass")) return;
  if (pathname.startsWith("/static/")) event.respondWith(caches.match(event.request).then((kept) => kept ?? fetch(event.request)));
  else if (event.request.mode !== "navigate") return;
  else if (SHEET.test(pathname)) event.respondWith(openSheet(event, pathname));
  else if (CODE.test(pathname)) event.respondWith(openCode(event, pathname.match(CODE)));
});
