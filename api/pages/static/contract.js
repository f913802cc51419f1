// Works the examples out again, on the server, whenever the contract's form changes.
(() => {
  "use strict";

  const form = document.getElementById("examples").closest("form");
  let asking = new AbortController();

  form.addEventListener("input", async () => {
    asking.abort();
    asking = new AbortController();
    const body = new URLSearchParams([...new FormData(form), ["step", "change"]]);
    const request = { method: "POST", body, signal: asking.signal, headers: { "Boompje-Script": "1" } };
    const html = await fetch(form.getAttribute("action"), request).then((answer) => answer.text()).catch(() => "");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("examples");
    if (fresh) document.getElementById("examples").replaceChildren(...fresh.childNodes);
  });
})();
