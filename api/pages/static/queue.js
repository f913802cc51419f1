// The kassier looks at the member and not at the screen, so the queue's rows must stay under the finger.
(() => {
  "use strict";

  const SETTLING_MS = 700;
  const queue = document.getElementById("queue");
  const tops = () => new Map([...queue.querySelectorAll("li")].map((row) => [row.id, row.offsetTop]));

  queue.addEventListener("submit", (event) => {
    const row = event.target.closest("li");
    if (row) sessionStorage.setItem("queue-row", JSON.stringify({ id: row.id, top: row.getBoundingClientRect().top }));
  });

  const tapped = JSON.parse(sessionStorage.getItem("queue-row"));
  if (tapped && location.hash === `#${tapped.id}`) {
    sessionStorage.removeItem("queue-row");
    const restore = () => scrollBy(0, (document.getElementById(tapped.id)?.getBoundingClientRect().top ?? tapped.top) - tapped.top);
    restore();
    addEventListener("load", restore); // the browser may go to the fragment once more
  }

  // When a new sheet pushes rows down, a tap that was under way is meant for someone else.
  let shown = tops();
  let movedAt = -Infinity;
  for (const change of ["toggle", "resize"]) addEventListener(change, () => (shown = tops()), true);
  queue.addEventListener("boompje:refreshed", () => {
    const before = shown;
    shown = tops();
    if ([...before].some(([id, top]) => shown.get(id) !== top)) movedAt = performance.now();
  });
  queue.addEventListener("click", (event) => {
    if (event.target.closest("button") && performance.now() - movedAt < SETTLING_MS) event.preventDefault();
  });
})();
