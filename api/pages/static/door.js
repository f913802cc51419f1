// Stores a tap at the door without leaving the page. The server's list is the truth: this only shows a tap sooner.
(() => {
  "use strict";

  const DOUBLE_TAP_MS = 700;
  const CLICK_MS = 300; // from lifting a finger until its click has come
  const PATIENCE_MS = 20000;

  const door = document.getElementById("door");
  const lost = document.getElementById("tap-lost");
  const unanswered = new Map(); // names, by their button's id
  const tappedAt = new Map();
  let underWay = 0; // taps that wait for their answer
  let fingerDown = false;
  let taps = 0;
  let tapsShown = 0;
  let question = null; // a tap that the server answered with a page
  let drawWaits = false;
  let handedOver = false;

  function ask(address, options) {
    const timer = new AbortController();
    setTimeout(() => timer.abort(), PATIENCE_MS);
    return fetch(address, { ...options, headers: { "Boompje-Script": "1" }, signal: timer.signal }).catch(() => null);
  }

  function show(button, on) {
    button.setAttribute("aria-pressed", on);
    button.name = on ? "off" : "on";
  }

  async function tap(button) {
    if (button.hasAttribute("data-sending") || performance.now() - tappedAt.get(button.id) < DOUBLE_TAP_MS) return;
    tappedAt.set(button.id, performance.now());
    const on = button.name === "on";
    const body = new URLSearchParams([...new FormData(button.form), [button.name, button.value]]);
    show(button, on);
    button.toggleAttribute("data-sending", true);
    taps += 1;
    underWay += 1;
    settle();
    const answer = await ask(button.form.getAttribute("action"), { method: "POST", body, keepalive: true });
    underWay -= 1;
    button.removeAttribute("data-sending");
    unanswered.delete(button.id);
    if (answer?.status !== 204) {
      show(button, !on);
      drawWaits = false;
      if (answer && answer.status < 500) question ??= button;
      else unanswered.set(button.id, button.textContent);
    }
    lost.hidden = !unanswered.size;
    lost.querySelector("strong").textContent = [...unanswered.values()].join(", ");
    settle();
  }

  // Nothing is replaced under a finger, which would lose its click, or while the server has yet to hear of a tap.
  async function settle() {
    const busy = () => underWay > 0 || fingerDown;
    door.toggleAttribute("data-paused", busy() || tapsShown < taps);
    if (busy() || tapsShown === taps) return;
    if (question) return handOver(question);
    const asked = taps;
    const answer = await ask(document.body.dataset.address);
    const html = answer?.status === 200 && (await answer.text().catch(() => null));
    if (busy() || asked !== taps || tapsShown === taps) return;
    tapsShown = taps;
    door.removeAttribute("data-paused");
    const round = document.querySelector("#draw [name=round]")?.value;
    if (html) follow(new DOMParser().parseFromString(html, "text/html"));
    if (drawWaits && document.querySelector("#draw [name=round]")?.value === round) document.getElementById("draw-round")?.click();
    drawWaits = false;
  }

  // A question or a refusal is a page of its own, which the browser must ask for itself.
  function handOver(button) {
    question = null;
    tapsShown = taps;
    handedOver = true;
    button.form.requestSubmit(button);
    handedOver = false;
  }

  function follow(page) {
    const focused = document.activeElement.id;
    for (const region of document.querySelectorAll("[data-follows-taps]")) {
      const fresh = page.getElementById(region.id);
      if (!fresh) continue;
      const folds = [...region.querySelectorAll("details[open] summary")].map((summary) => summary.textContent);
      const volunteers = [...region.querySelectorAll(":checked")].map((box) => box.value);
      region.replaceChildren(...fresh.childNodes);
      region.dispatchEvent(new CustomEvent("boompje:replaced", { bubbles: true }));
      for (const summary of region.querySelectorAll("summary")) summary.parentElement.open = folds.includes(summary.textContent);
      for (const box of region.querySelectorAll("[type=checkbox]")) if (!box.checked && volunteers.includes(box.value)) box.click();
    }
    document.getElementById(focused)?.focus({ preventScroll: true });
  }

  document.querySelector("main").addEventListener("submit", (event) => {
    if (handedOver) return;
    if (event.target.hasAttribute("data-taps")) {
      event.preventDefault();
      tap(event.submitter);
    } else if (event.target.closest("#draw") && tapsShown < taps) {
      event.preventDefault(); // the draw must have the last tap in it
      drawWaits = true;
    }
  });

  // A tapped name takes no focus, or a stray Enter would sign that member out again.
  door.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());

  let lifted = null;
  document.addEventListener("pointerdown", () => {
    clearTimeout(lifted);
    fingerDown = true;
    settle();
  });
  for (const end of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(end, () => {
      clearTimeout(lifted);
      lifted = setTimeout(() => {
        fingerDown = false;
        settle();
      }, CLICK_MS);
    });
  }
})();
