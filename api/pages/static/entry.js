// The sheet's page on the phone that keeps the score: a line's form opens on it, so that no deal waits for a page to load.
//
// With a connection the server scores the form, and can refuse or warn. Without one, forecast.js looks the score up.
(() => {
  "use strict";

  const PATIENCE_MS = 2500;

  const address = location.pathname;
  const sheet = document.getElementById("sheet");
  const section = document.getElementById("entry"); // missing once the sheet takes no more deals
  const words = section?.dataset;
  const outcomes = JSON.parse(words?.outcomes ?? "{}");
  const names = JSON.parse(words?.names ?? "[]");
  const make = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  let asking = new AbortController();

  // The sheet as the server last showed it

  const served = () => document.getElementById("sheet-state").dataset;
  const guard = () => Object.fromEntries(new FormData(document.getElementById("outbox-form")));
  const position = () => Number(guard()._read_at.match(/\d+$/)[0]);
  const rememberSheet = () => outbox.change(address, () => ({ sheet: { html: sheet.innerHTML, position: position() } }));

  function putSheet(html) {
    sheet.replaceChildren(...parse(html).body.childNodes);
    sheet.dispatchEvent(new CustomEvent("boompje:replaced", { bubbles: true }));
  }

  // The forms and outcomes were made for these players and prices.
  function takeSheet() {
    rememberSheet();
    askForWorker();
    if (section && served().madeFor !== words.madeFor) location.reload();
  }

  // The connection may drop before the worker is there, so every sign of a connection asks again.
  async function askForWorker() {
    const workers = navigator.serviceWorker;
    if (!workers || !(await workers.register("/worker.js").catch(() => null))) return;
    // A worker for a part of the site would go before ours.
    for (const one of await workers.getRegistrations()) if (one.scope.includes("/boompjes/")) one.unregister();
    (await workers.ready).active.postMessage(address);
  }

  // The card for the next deal, which follows the waiting lines

  const nameOf = (table, member) => names[table.seats.indexOf(member)];
  const naming = (text, table, member) => text.replace("#name", () => nameOf(table, member));

  const now = (box) => forecast.table(outcomes, JSON.parse(served().prospect), box.lines);

  function heading(tag, className, table) {
    const element = make(tag, className, naming(words.heading.replace("#deal", table.deal), table, table.dealer));
    if (table.double) element.append(" ", document.getElementById("counts-double").content.cloneNode(true));
    return element;
  }

  function showNextDeal() {
    const box = outbox.read(address);
    const card = sheet.querySelector(".next-deal");
    sheet.toggleAttribute("data-paused", box.lines.length > 0);
    if (!card || !section) return;
    const table = now(box);
    const winner = forecast.winner(table);
    card.querySelectorAll(".forecast").forEach((old) => old.remove());
    card.hidden = box.lines.length > 0 && box.state !== "waiting";
    card.classList.toggle("over", forecast.isOver(table));
    if (!box.lines.length) return;
    const totals = make("dl", "four forecast");
    waiting.fillScores(totals, names, table.scores);
    const end = () => make("h2", "forecast", winner ? naming(words.wins, table, winner) : words.full);
    card.prepend(totals, forecast.isOver(table) ? end() : heading("h2", "forecast", table));
  }

  // A line's form

  const formOf = (what) => [...document.querySelectorAll("template[data-entry]")].find((one) => one.dataset.entry === what);

  function open() {
    const what = decodeURIComponent(location.hash.slice(1));
    const box = outbox.read(address);
    const table = now(box);
    const entering = Boolean(formOf(what)) && Boolean(sheet.querySelector(".next-deal:not(.over, [hidden])"));
    asking.abort();
    section.hidden = !entering;
    document.body.classList.toggle("entering", entering);
    section.replaceChildren(...(entering ? [heading("p", "eyebrow", table), formOf(what).content.cloneNode(true)] : []));
    scrollTo(0, 0);
    if (!entering) return waiting.showNewest();
    const form = section.querySelector("form");
    const restsOn = box.lines.length ? { guard: box.guard, own: box.own } : { guard: { _read_at: guard()._read_at }, own: box.withdrawn };
    for (const member of forecast.barred(table, what)) form.before(make("p", "hint", `${nameOf(table, member)}: ${words.barred}`));
    if (form.elements.sat_out) form.elements.sat_out.value = table.dealer;
    form.addEventListener("input", () => score(form, table, restsOn, true));
    form.addEventListener("submit", (event) => submit(event, table, restsOn));
    section.querySelector("h2").focus({ preventScroll: true });
    score(form, table, restsOn);
  }

  function hideWhoSitsOut(form, table) {
    for (const member of table.seats.map(String)) {
      const own = `[name=players][value="${member}"], [name=bidder][value="${member}"]`;
      for (const input of form.querySelectorAll(`${own}, [name$="-${member}"]`)) {
        input.disabled = member === form.elements.sat_out?.value;
        input.closest(input.matches(own) ? ".tile" : ".field").hidden = input.disabled;
      }
    }
  }

  async function score(form, table, restsOn, touched = false) {
    asking.abort();
    const mine = (asking = new AbortController());
    const place = form.querySelector(".outcome");
    // The score on show belongs to other answers, so it goes at once.
    place.replaceChildren();
    hideWhoSitsOut(form, table);
    if (!form.checkValidity()) return;
    const line = forecast.lookUp(outcomes, table, [...new FormData(form)]);
    if (!line && !touched) return;
    const said = restsOn.own.length ? null : await askServer(form, table, restsOn, mine).catch(() => null);
    if (asking !== mine || !form.isConnected) return;
    if (said || line) place.replaceChildren(said ?? foreseen(form, table, line));
    if (place.querySelector(".scored") && !document.activeElement.matches("input[type=text]")) place.scrollIntoView({ block: "nearest" });
  }

  function foreseen(form, table, line) {
    const barred = forecast.barred(table, line.what).find((member) => line.parts[table.seats.indexOf(member)]);
    const sum = line.scores.reduce((one, other) => one + other);
    if (barred) return make("div", "notice", `${nameOf(table, barred)}: ${words.barred}`);
    if (form.elements.kind.value === "free" && sum !== Number(words.addsUpTo)) return make("div", "notice", words.notAddedUp.replace("#sum", sum));
    const scored = document.getElementById("scored").content.cloneNode(true);
    const winner = forecast.winner(forecast.after(table, line));
    waiting.fillScores(scored.querySelector("dl"), names, line.scores, line.dames);
    if (winner) scored.querySelector("dl").after(make("div", "notice warning", naming(words.decides, table, winner)));
    return scored;
  }

  async function askServer(form, table, restsOn, control) {
    const action = `${address}/deal`;
    const asPage = { _form: `${action}#`, _page: `${action}?what=${form.elements.what.value}`, deal: table.deal };
    const body = new URLSearchParams([...Object.entries({ ...guard(), ...restsOn.guard, ...asPage }), ...new FormData(form)]);
    const answer = await outbox.ask(action, { method: "POST", body }, PATIENCE_MS, control);
    const page = parse(await answer.text());
    // If the sheet has changed or the phone is not let in, the line is kept all the same, and the outbox asks.
    const refusal = [400, 409, 422].includes(answer.status) && page.querySelector("form[data-scored] #refusal");
    if (!refusal) return page.querySelector(".scored");
    // Half an answer is no mistake yet, so this is said calmly.
    const hint = make("div", "notice");
    hint.append(...refusal.childNodes);
    return hint;
  }

  async function submit(event, table, restsOn) {
    event.preventDefault();
    const form = event.target;
    const fields = [...new FormData(form)];
    const line = forecast.lookUp(outcomes, table, fields);
    if (!line || !form.querySelector(".scored") || form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    const who = names.filter((name, seat) => line.parts[seat]).join(", ");
    const headline = [[section.querySelector("h2").textContent, who].filter(Boolean).join(": "), form.elements.tricks?.value].filter(Boolean).join(" · ");
    const sent = outbox.add(address, { fields, headline, names, scores: line.scores, dames: line.dames }, restsOn, words.place);
    await Promise.race([sent, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    // The form is left behind for good, so that Back cannot offer the same deal again.
    location.replace("#");
    document.dispatchEvent(new CustomEvent("boompje:moved"));
  }

  // Without a connection, the browser may bring back a copy of the page that is older than the last answer.
  // And while lines wait, a newer page may show those whose answer was lost, which would then be counted twice.
  const { sheet: kept, lines, state } = outbox.read(address);
  if (kept?.html.includes("data-prospect") && (kept.position > position() || (lines.length && state === "waiting"))) putSheet(kept.html);
  else rememberSheet();

  sheet.addEventListener("boompje:refreshed", takeSheet);
  document.addEventListener("boompje:answered", ({ detail }) => {
    if (detail.address !== address) return;
    putSheet(parse(detail.page).getElementById("sheet").innerHTML);
    takeSheet();
  });
  document.addEventListener("boompje:outbox", showNextDeal);
  addEventListener("online", askForWorker);
  askForWorker();
  showNextDeal();
  if (!section) return;

  document.addEventListener("click", (event) => {
    const link = event.target.closest("#sheet .next-deal a[data-what]");
    if (!link || !formOf(link.dataset.what)) return;
    event.preventDefault();
    location.hash = link.dataset.what;
  });
  addEventListener("hashchange", open);
  if (location.hash) open();
})();
