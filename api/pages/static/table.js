// Shows a line's score as soon as its form is filled in, which saves the tap on "Show the score".
(() => {
  "use strict";

  const form = document.querySelector("form[data-scored]");
  if (!form) return;
  const outcome = document.getElementById("outcome");
  let asking = new AbortController();

  async function score() {
    asking.abort();
    asking = new AbortController();
    // The score on show belongs to other answers, so it goes at once.
    outcome.replaceChildren(document.getElementById("unscored").content.cloneNode(true));
    form.querySelectorAll("#refusal, [data-not-sent]").forEach((notice) => notice.remove());
    if (!form.checkValidity()) return;
    const page = await dryRun(asking.signal).catch(() => null);
    const scored = page?.querySelector(".scored");
    if (scored) {
      scored.querySelector("[autofocus]").autofocus = false;
      outcome.replaceChildren(scored);
      if (!document.activeElement.matches("input[type=text]")) outcome.scrollIntoView({ block: "nearest" });
    } else if (page?.getElementById("refusal")) {
      // Half an answer is no mistake yet, so this is said calmly.
      const hint = Object.assign(document.createElement("div"), { className: "notice" });
      hint.append(...page.getElementById("refusal").childNodes);
      outcome.prepend(hint);
    }
  }

  async function dryRun(signal) {
    const body = new URLSearchParams(new FormData(form));
    const answer = await fetch(form.getAttribute("action"), { method: "POST", body, signal, headers: { "Boompje-Script": "1" } });
    // The sheet changed meanwhile, and its page says how.
    if (answer.status === 204) return location.assign(answer.headers.get("Location"));
    return new DOMParser().parseFromString(await answer.text(), "text/html");
  }

  form.addEventListener("input", score);
  if (form.hasAttribute("data-complete") && !outcome.querySelector(".scored")) score();
  addEventListener("online", () => outcome.querySelector(".scored") || score());
})();
