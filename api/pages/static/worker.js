// Lets a sheet's page open without a connection, from its last copy. Browsers allow this under HTTPS only.
"use strict";

const PATIENCE_MS = 4000;
const sheet = self.registration.scope;
const CACHE = `boompje ${sheet}`;

async function keepPage(answer) {
  const cache = await caches.open(CACHE);
  const files = [...(await answer.clone().text()).matchAll(/(?:href|src)="(\/static\/[^"]+)"/g)].map((found) => found[1]);
  const missing = await Promise.all([...new Set(files)].map(async (file) => ((await cache.match(file)) ? [] : [file])));
  await cache.addAll(missing.flat());
  await cache.put(sheet, answer);
}

async function openPage(event) {
  const fresh = fetch(event.request).then((answer) => {
    if (answer.status >= 500) throw new Error(answer.statusText);
    // A page that may no longer be seen must not stay on the phone.
    event.waitUntil(answer.status === 200 ? keepPage(answer.clone()) : caches.delete(CACHE));
    return answer;
  });
  const kept = await caches.match(sheet, { cacheName: CACHE });
  if (!kept) return fresh;
  return Promise.race([fresh.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

addEventListener("install", (event) => {
  event.waitUntil(fetch(sheet).then((answer) => answer.ok && keepPage(answer)).then(() => self.skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  if (event.request.method !== "GET" || searchParams.has("pass")) return;
  if (event.request.mode === "navigate" && origin + pathname === sheet) event.respondWith(openPage(event));
  else if (pathname.startsWith("/static/")) event.respondWith(caches.match(event.request).then((kept) => kept ?? fetch(event.request)));
});
