// Comforts for the pages, which all work without them.
(() => {
  "use strict";

  const PATIENCE_MS = 20000;
  const POLL_MS = 5000;
  const DOUBLE_TAP_MS = 700;

  // iOS 15 and Chrome 100 have no AbortSignal.timeout.
  function ask(address, options = {}) {
    const control = new AbortController();
    setTimeout(() => control.abort(), PATIENCE_MS);
    return fetch(address, { ...options, headers: { ...options.headers, "Boompje-Script": "1" }, signal: control.signal });
  }

  const notice = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

  // Forms are sent from here, so that a dropped connection leaves the page, and the form's key, as they are.

  let handedOver = null;

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form === handedOver || form.getAttribute("method") !== "post") return;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    if (form.hasAttribute("data-plain") || !form.requestSubmit) return releaseLater(form);
    event.preventDefault();
    send(form, event.submitter);
  });

  async function send(form, button) {
    form.setAttribute("data-awaited", ""); // drafts.js then waits for boompje:stored
    form.querySelector("[data-not-sent]")?.remove();
    const fields = new FormData(form);
    if (button?.name) fields.append(button.name, button.value);
    const body = form.hasAttribute("enctype") ? fields : new URLSearchParams(fields);
    const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const answer = await ask(address, { method: "POST", body }).catch(() => null);
    if (!answer || answer.status > 500) {
      form.removeAttribute("aria-busy");
      form.appendChild(notice("not-sent")).focus();
      return;
    }
    releaseLater(form);
    if (answer.status === 204) {
      form.dispatchEvent(new CustomEvent("boompje:stored", { bubbles: true }));
      return go(answer.headers.get("Location"));
    }
    // A refusal or a preview is a page of its own, which the browser must ask for itself. The key makes that safe.
    handedOver = form;
    form.requestSubmit(button);
    handedOver = null;
  }

  function go(address) {
    const target = new URL(address, location.href);
    const samePage = target.pathname === location.pathname && target.search === location.search;
    // A browser does not load a page again for a fragment alone.
    if (samePage && target.hash) target.searchParams.set("_", Date.now().toString(36));
    location.assign(target);
  }

  // The page stays when the answer is a download, or when loading is stopped.
  function releaseLater(form) {
    setTimeout(() => form.removeAttribute("aria-busy"), 5000);
  }

  // A page that the Back button brings back would hold used keys and old scores.
  addEventListener("pageshow", (event) => {
    if (event.persisted && document.querySelector("form[aria-busy]")) location.replace(document.body.dataset.address);
  });

  // Back or reload on the answer to a form would otherwise end on the browser's question whether to send it again.
  if (document.body.hasAttribute("data-posted")) history.replaceState(null, "", document.body.dataset.address);

  // The second half of a double tap must not land on whatever the next page has under the finger.

  document.addEventListener("click", (event) => {
    if (!event.detail || !event.target.closest("form button")) return;
    sessionStorage.setItem("tap", JSON.stringify({ x: event.clientX, y: event.clientY, at: Date.now() }));
  });

  function shieldLastTap() {
    const tap = JSON.parse(sessionStorage.getItem("tap"));
    const left = tap ? tap.at + DOUBLE_TAP_MS - Date.now() : 0;
    if (left <= 0) return;
    const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
    Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
    document.body.append(shield);
    setTimeout(() => shield.remove(), Math.min(left, DOUBLE_TAP_MS));
  }

  // An element with data-live and an id follows the server, except while someone types in it: then it says so.

  const shown = new Map();
  let version = null; // of the page, while every element shows it
  const essence = (element) => element.innerHTML.replace(/name="_(key|read_at)" value="[^"]*"|read_at=\d+/g, "");
  const inUse = (element) => element.querySelector("[data-touched], [aria-busy], [data-not-sent], #refusal");

  document.addEventListener("input", (event) => event.target.form?.setAttribute("data-touched", ""));

  // Another script may hold an element back, or put something newer in it.
  document.addEventListener("boompje:replaced", (event) => {
    shown.set(event.target.id, essence(event.target));
    version = null;
  });
  document.addEventListener("boompje:moved", shieldLastTap);
  const paused = () => document.querySelector("[data-paused]");

  async function refresh() {
    const answer = await ask(document.body.dataset.address, { headers: version ? { "If-None-Match": version } : {} });
    if (answer.status >= 500) throw new Error(answer.statusText);
    if (paused() || answer.status === 304) return;
    if (answer.status !== 200) return location.replace(document.body.dataset.address);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    version = paused() ? null : answer.headers.get("ETag");
    for (const element of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(element.id);
      if (paused() || !fresh || essence(fresh) === shown.get(element.id)) continue;
      if (inUse(element)) {
        version = null;
        if (!document.querySelector("[data-behind], form[aria-busy]")) document.querySelector("main").append(notice("behind"));
        continue;
      }
      shown.set(element.id, essence(fresh));
      replaceKeepingPlace(element, fresh);
      revealButtons();
      element.dispatchEvent(new CustomEvent("boompje:refreshed", { bubbles: true }));
    }
  }

  // A list may have the same fold in every row, so a fold goes by its row's id as well.
  const foldName = (fold) => `${fold.closest("[id]").id} ${fold.querySelector("summary").textContent}`;

  function replaceKeepingPlace(element, fresh) {
    const stops = () => [...element.querySelectorAll("a, button, input, select, textarea, summary, [tabindex]")];
    const tables = () => [...element.querySelectorAll(".scroll")];
    const focused = stops().indexOf(document.activeElement);
    const label = document.activeElement?.textContent;
    const scrolled = tables().map((table) => table.scrollLeft);
    const opened = new Set([...element.querySelectorAll("details[open]")].map(foldName));
    element.replaceChildren(...fresh.childNodes);
    for (const fold of element.querySelectorAll("details")) fold.open ||= opened.has(foldName(fold));
    tables().forEach((table, index) => (table.scrollLeft = scrolled[index] ?? 0));
    const stop = stops()[focused];
    if (stop?.matches(".scroll") || (stop?.matches("a") && stop.textContent === label)) stop.focus({ preventScroll: true });
  }

  async function poll() {
    if (paused()) document.querySelector("[data-not-live]")?.remove();
    else if (!document.hidden) {
      const reached = await refresh().then(() => true, () => false);
      const warning = document.querySelector("[data-not-live]");
      if (reached) warning?.remove();
      else if (!warning) document.querySelector("main").append(notice("not-live"));
    }
    setTimeout(poll, POLL_MS);
  }

  // Buttons that need a script are hidden until there is one.

  function revealButtons() {
    for (const button of document.querySelectorAll("[data-print], [data-copy]")) button.hidden = false;
  }

  document.addEventListener("click", async (event) => {
    if (event.target.closest("[data-print]")) print();
    const button = event.target.closest("[data-copy]");
    if (!button) return;
    const source = document.getElementById(button.dataset.copy);
    getSelection().selectAllChildren(source);
    // Without https there is no clipboard API, and a hall's own network seldom has https.
    if (navigator.clipboard) await navigator.clipboard.writeText(source.textContent);
    else if (!document.execCommand("copy")) return;
    button.textContent = button.dataset.copied;
  });

  for (const element of document.querySelectorAll("[data-live]")) shown.set(element.id, essence(element));
  if (shown.size) setTimeout(poll, POLL_MS);
  revealButtons();
  shieldLastTap();
  document.getElementById("refusal")?.closest("details")?.setAttribute("open", "");
})();
