// A line's form on the sheet's own page, so that entering a deal never waits for a page to load.
//
// With a connection the server scores the form, and can refuse or warn. Without one, the score is looked up in the
// outcomes that came with the page (projections/season/sheets/outcomes.py). No rule is worked out here.
(() => {
  "use strict";

  const PATIENCE_MS = 2500;

  const section = document.getElementById("entry");
  if (!section || !AbortSignal.any) return;
  const sheet = document.getElementById("sheet");
  const outcomes = JSON.parse(section.dataset.outcomes);
  const names = JSON.parse(section.dataset.names);
  const formOf = (what) => [...document.querySelectorAll("template[data-entry]")].find((one) => one.dataset.entry === what);
  let asking = new AbortController();

  document.addEventListener("click", (event) => {
    const link = event.target.closest("#sheet .next-deal a[data-what]");
    if (!link || !formOf(link.dataset.what)) return;
    event.preventDefault();
    location.hash = link.dataset.what;
  });

  // The forms and outcomes were made for these players and prices.
  sheet.addEventListener("boompje:refreshed", reloadIfOutdated);
  sheet.addEventListener("boompje:replaced", reloadIfOutdated);

  function reloadIfOutdated() {
    if (document.getElementById("sheet-state").dataset.madeFor !== section.dataset.madeFor && navigator.onLine) location.reload();
  }

  // While lines wait, the card for the next deal follows them and not the server.
  document.addEventListener("boompje:outbox", () => {
    const card = sheet.querySelector(".next-deal");
    if (!card) return;
    const table = outbox.now();
    card.hidden = outbox.waiting() && (table.full || outbox.contested());
    card.querySelector(".own-heading")?.remove();
    if (!outbox.waiting()) return;
    card.prepend(Object.assign(document.createElement("h2"), { className: "own-heading", textContent: heading(table) }));
  });

  const heading = (table) => section.dataset.heading.replace("#deal", table.deal).replace("#name", () => names[table.seats.indexOf(table.dealer)]);

  function open() {
    const template = formOf(decodeURIComponent(location.hash.slice(1)));
    const table = outbox.now();
    const entering = Boolean(template) && !table.full;
    asking.abort();
    section.hidden = !entering;
    document.body.classList.toggle("entering", entering);
    section.replaceChildren(...(entering ? [template.content.cloneNode(true)] : []));
    if (!entering) return;
    const form = section.querySelector("form");
    const restsOn = outbox.view();
    section.prepend(Object.assign(document.createElement("p"), { className: "eyebrow", textContent: heading(table) }));
    if (form.elements.sat_out) form.elements.sat_out.value = table.dealer;
    form.addEventListener("input", () => score(form, table, restsOn, true));
    form.addEventListener("submit", (event) => submit(event, table, restsOn));
    scrollTo(0, 0);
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

  // What the form scores, or nothing while it is incomplete.
  function lookUp(form, table) {
    const answers = new FormData(form);
    const has = (name, member) => answers.getAll(name).includes(String(member));
    const partOf = (member) =>
      (has("bidder", member) && "bidder") ||
      (has("players", member) && (answers.get("outcome") ?? "player")) ||
      answers.get(`outcome-${member}`) ||
      (Number(answers.get(`dames-${member}`)) ? answers.get(`dames-${member}`) : "");
    const dealer = Number(answers.get("sat_out") ?? table.dealer);
    const playing = table.seats.filter((member) => !has("sat_out", member));
    playing.sort((one, other) => (partOf(one) > partOf(other)) - (partOf(one) < partOf(other)));
    const asked = ["what", "bid", "tricks", "during"].flatMap((name) => answers.getAll(name));
    const outcome = answers.get("kind") === "free" ? asTyped(answers, playing) : outcomes[[...asked, ...playing.map(partOf)].join("|")];
    if (!outcome) return null;
    const [single, doubled, dames, ends, doubles] = outcome;
    const bySeat = (values) => table.seats.map((member) => values[playing.indexOf(member)] ?? 0);
    const who = playing.filter(partOf).map((member) => names[table.seats.indexOf(member)]);
    return {
      fields: [...answers],
      headline: [[section.querySelector("h2").textContent, who.join(", ")].filter(Boolean).join(": "), answers.get("tricks")].filter(Boolean).join(" · "),
      names,
      scores: bySeat(table.double ? doubled : single),
      dames: bySeat(dames),
      ends: answers.get("ends_deal") ? answers.get("ends_deal") === "true" : ends,
      doubles,
      dealer,
    };
  }

  function asTyped(answers, playing) {
    const scores = playing.map((member) => Number(answers.get(`score-${member}`).replace("−", "-")));
    const usable = scores.every(Number.isInteger) && scores.some(Boolean) && !scores.reduce((sum, one) => sum + one);
    return usable && [scores, scores.map((one) => 2 * one), [], true, false];
  }

  async function score(form, table, restsOn, touched = false) {
    asking.abort();
    const { signal } = (asking = new AbortController());
    const place = form.querySelector(".outcome");
    // The score on show belongs to other answers, so it goes at once.
    place.replaceChildren();
    hideWhoSitsOut(form, table);
    if (!form.checkValidity()) return;
    const line = lookUp(form, table);
    if (!line && !touched) return;
    const said = restsOn.own.length ? null : await askServer(form, table, restsOn, signal).catch(() => null);
    if (signal.aborted) return;
    if (said) place.replaceChildren(said);
    else if (line) {
      place.replaceChildren(document.getElementById("scored").content.cloneNode(true));
      outbox.fillScores(place.querySelector("dl"), names, line.scores, line.dames, true);
    }
    if (place.querySelector(".scored") && !document.activeElement.matches("input[type=text]")) place.scrollIntoView({ block: "nearest" });
  }

  async function askServer(form, table, restsOn, signal) {
    const action = `${location.pathname}/deal`;
    const asPage = { _form: `${action}#`, _page: `${action}?what=${form.elements.what.value}`, deal: table.deal };
    const body = new URLSearchParams([...Object.entries({ ...restsOn.guard, ...asPage }), ...new FormData(form)]);
    const patience = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]);
    const answer = await fetch(action, { method: "POST", body, signal: patience, headers: { "Boompje-Script": "1" } });
    // The sheet changed meanwhile, and its page says how.
    if (answer.status === 204) return location.replace(`${location.pathname}?_=${Date.now()}`), document.createElement("div");
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const refusal = answer.status < 500 && page.getElementById("refusal");
    if (!refusal) return page.querySelector(".scored");
    // Half an answer is no mistake yet, so this is said calmly.
    const hint = Object.assign(document.createElement("div"), { className: "notice" });
    hint.append(...refusal.childNodes);
    return hint;
  }

  async function submit(event, table, restsOn) {
    event.preventDefault();
    const form = event.target;
    const line = lookUp(form, table);
    if (!line || !form.querySelector(".scored") || form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    const sent = outbox.add(line, restsOn);
    await Promise.race([sent, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    // The form is left behind for good, so that Back cannot offer the same deal again.
    location.replace("#");
    document.dispatchEvent(new CustomEvent("boompje:moved"));
  }

  addEventListener("hashchange", open);
  document.dispatchEvent(new CustomEvent("boompje:outbox"));
  open();
})();
