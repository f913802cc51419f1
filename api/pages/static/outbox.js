// Keeps a table's lines on the phone until the server has them. entry.js adds to it.
//
// Each line has a key, so sending it twice stores it once. All lines stay here, with the position that the first was
// entered at, until one answer covers them all: so a lost answer can hide nothing that another phone wrote meanwhile.
const outbox = (() => {
  "use strict";

  const TIMEOUT_MS = 8000;
  const RETRY_MS = 2000;
  const KEEP_MS = 30 * 24 * 60 * 60 * 1000;
  const PREFIX = "boompje-sheet ";

  const address = location.pathname.match(/.*\/boompjes\/\d+/)?.[0];
  const panel = document.getElementById("kept");
  const part = (selector) => panel.querySelector(selector);
  const sheet = document.getElementById("sheet");
  const positionOf = (fields) => Number(fields._read_at.match(/\d+$/)[0]);
  const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((one) => one.toString(36)).join("");

  let state = { lines: [] };
  let sending = null;

  // A second tab of the same sheet shares the storage, so every change starts from what is stored.
  function load() {
    try {
      return JSON.parse(localStorage.getItem(PREFIX + address)) ?? { lines: [] };
    } catch {
      return state;
    }
  }

  function change(how) {
    state = load();
    how(state);
    try {
      localStorage.setItem(PREFIX + address, JSON.stringify({ ...state, at: Date.now() }));
    } catch {
      // Without storage the lines last as long as the page does.
    }
    show();
  }

  function forgetOldSheets() {
    for (const [name, text] of Object.entries(localStorage)) {
      const old = name.startsWith(PREFIX) && JSON.parse(text);
      if (old && !old.lines.length && Date.now() - old.at > KEEP_MS) localStorage.removeItem(name);
    }
  }

  // The sheet as the server last showed it

  const guard = () => Object.fromEntries(new FormData(document.getElementById("outbox-form")));
  const served = () => JSON.parse(document.getElementById("sheet-state").dataset.state);

  function putSheet(html) {
    sheet.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
    sheet.dispatchEvent(new CustomEvent("boompje:replaced", { bubbles: true }));
  }

  const rememberSheet = () => change((one) => (one.sheet = { html: sheet.innerHTML, position: positionOf(guard()) }));

  // The connection may drop before the worker is there, so every sign of a connection asks again.
  function askForWorker() {
    const workers = navigator.serviceWorker;
    if (workers && !workers.controller) workers.register(`${address}/worker.js`, { scope: address }).catch(() => null);
  }

  // The sheet with the lines that wait: whose deal it is, and the running totals after each.
  function now() {
    const table = { ...served(), totals: [] };
    for (const line of state.lines) {
      table.scores = table.scores.map((score, seat) => score + line.scores[seat]);
      table.totals.push(table.scores);
      table.double = !line.ends && (table.double || line.doubles);
      table.deal += line.ends;
      table.dealer = table.seats[(table.seats.indexOf(line.dealer) + line.ends) % table.seats.length];
    }
    table.full = !table.deal || (table.deals !== null && table.deal > table.deals);
    return table;
  }

  // Showing

  function fillScores(list, names, scores, dames, signed) {
    list.classList.toggle("five", names.length > 4);
    list.replaceChildren(
      ...names.map((name, seat) => {
        const [pair, term, value] = ["div", "dt", "dd"].map((tag) => document.createElement(tag));
        term.textContent = name;
        value.className = scores[seat] < 0 ? "score negative" : "score";
        value.textContent = `${signed && scores[seat] > 0 ? "+" : ""}${scores[seat]}`.replace("-", "−");
        if (dames[seat]) value.append(Object.assign(document.createElement("span"), { className: "d-marks", textContent: "D".repeat(dames[seat]) }));
        pair.append(term, value);
        return pair;
      }),
    );
  }

  function show() {
    const waiting = state.lines.length > 0;
    const totals = sheet && !state.problem ? now().totals : null;
    panel.hidden = !waiting;
    part("[data-waiting]").hidden = Boolean(state.problem);
    part("[data-problem]").hidden = part("[data-choices]").hidden = !state.problem;
    part("[data-problem] div").textContent = state.problem ?? "";
    part("[data-follow]").hidden = !state.canFollow;
    part("[data-accept]").hidden = !state.toAccept;
    part(".kept-lines").replaceChildren(
      ...state.lines.map((line, index) => {
        const item = part("template").content.firstElementChild.cloneNode(true);
        const button = item.querySelector("button");
        item.querySelector("strong").textContent = line.headline;
        fillScores(item.querySelector("dl"), line.names, totals?.[index] ?? line.scores, line.dames, !totals);
        // A line that was tried may have arrived, unless the server has said that it did not.
        button.hidden = !state.problem && (line.tried || index < state.lines.length - 1);
        button.onclick = () => confirm(button.dataset.question) && remove(line.key);
        return item;
      }),
    );
    sheet?.toggleAttribute("data-paused", waiting);
    sheet?.toggleAttribute("data-contested", waiting && Boolean(state.problem));
    document.dispatchEvent(new CustomEvent("boompje:outbox"));
  }

  function say(id) {
    document.querySelectorAll("main > .notice[role=status]:not([data-not-live])").forEach((old) => old.remove());
    document.querySelector("main").prepend(document.getElementById(id).content.firstElementChild.cloneNode(true));
  }

  // Sending

  async function post(path, key) {
    const lines = JSON.stringify([...(state.arrived ?? []), ...state.lines].map(({ key, fields }) => ({ key, fields })));
    // A warning that stood in a line's form was accepted by writing that line down.
    const seen = state.lines.flatMap((line) => new URLSearchParams(line.fields).getAll("_accepted"));
    const _accepted = [state.accepted, ...seen].join(" ");
    const body = new URLSearchParams({ ...state.guard, _csrf: sheet ? guard()._csrf : state.guard._csrf, _key: key, _accepted, lines });
    const request = { method: "POST", body, headers: { "Boompje-Script": "1" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
    const answer = await fetch(`${address}/queue${path}`, request);
    if (answer.status >= 500 || answer.status === 429) throw new Error(answer.statusText);
    if (answer.headers.get("Content-Type")?.includes("json")) return answer.json();
    // The phone is no longer let in. Its lines stay here for a new code, or to be read out.
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return { stored: [], problem: (page.querySelector("#refusal, .empty") ?? part("h2")).textContent.trim() };
  }

  async function handIn() {
    if (navigator.onLine) change((one) => one.lines.forEach((line) => (line.tried = true)));
    const answer = await post("", newKey());
    const unsent = load().lines.filter((line) => !answer.stored.includes(line.key));
    if (unsent.length && !answer.problem) return handIn();
    if (sheet && answer.page) {
      putSheet(new DOMParser().parseFromString(answer.page, "text/html").getElementById("sheet").innerHTML);
      rememberSheet();
      askForWorker();
    }
    change((one) => Object.assign(one, { lines: unsent, stored: answer.stored, problem: unsent.length ? answer.problem : null, canFollow: answer.can_follow, toAccept: answer.to_accept }));
    if (!unsent.length) say("written");
  }

  function send() {
    if (!load().lines.length) return Promise.resolve();
    return (sending ??= handIn().catch(() => null).finally(() => (sending = null)));
  }

  // What a form that is opened now rests on: the sheet as the server showed it, and the lines that wait.
  const view = () => (state.lines.length ? { guard: state.guard, own: [...(state.arrived ?? []), ...state.lines] } : { guard: guard(), own: [] });

  // Own lines that arrived while the form was open go along again, or they would count as another phone's.
  function add(line, restsOn) {
    change((one) => {
      const arrived = restsOn.own.filter(({ key }) => one.stored?.includes(key));
      if (!one.lines.length) Object.assign(one, { guard: restsOn.guard, arrived, problem: null, accepted: null });
      one.lines.push({ ...line, key: newKey() });
    });
    return send();
  }

  function remove(key) {
    change((one) => (one.lines = one.lines.filter((line) => line.key !== key)));
    // That may have answered the question, and then the other lines need not wait.
    if (state.toAccept) send();
  }

  part("[data-accept]").onclick = () => {
    change((one) => Object.assign(one, { accepted: one.toAccept, problem: null }));
    send();
  };

  part("[data-follow]").onclick = () => {
    change((one) => Object.assign(one, { guard: guard(), problem: null }));
    send();
  };

  part("[data-board]").onclick = async () => {
    const answer = await post("/board", `board-${state.lines.map((line) => line.key).at(-1)}`).catch(() => null);
    if (!answer || answer.problem) return;
    change((one) => Object.assign(one, { lines: [], problem: null }));
    say("handed-over");
  };

  if (address && AbortSignal.timeout) {
    state = load();
    if (sheet) {
      // Without a connection, the browser may bring back a copy of the page that is older than the last answer.
      const older = state.sheet?.position > positionOf(guard());
      if (older || (state.lines.length && state.sheet && !state.problem)) putSheet(state.sheet.html);
      else rememberSheet();
      sheet.addEventListener("boompje:refreshed", rememberSheet);
      askForWorker();
      addEventListener("online", askForWorker);
    }
    show();
    send();
    addEventListener("online", send);
    addEventListener("storage", () => ((state = load()), show()));
    setInterval(() => state.problem || send(), RETRY_MS);
    forgetOldSheets();
  }

  return { add, now, view, fillScores, waiting: () => state.lines.length > 0, contested: () => Boolean(state.problem) };
})();
