// Typing a paper sheet with one hand on the number pad: Enter moves on, and the sum shows a slip at once.
(() => {
  "use strict";

  const form = document.querySelector("[data-totals]");
  if (!form) return;
  const boxes = [...form.querySelectorAll(".seat-fields input")];
  const scores = boxes.filter((box) => box.name.startsWith("score_"));
  const output = form.querySelector("output");

  function addUp() {
    const sum = scores.reduce((total, box) => total + (Number(box.value.replace(/[−–—‐‑]/, "-").replace(/\s/g, "")) || 0), 0);
    output.value = String(sum).replace("-", "−");
    output.classList.toggle("negative", sum !== 0);
  }

  form.addEventListener("keydown", (event) => {
    const next = boxes.includes(event.target) && boxes[boxes.indexOf(event.target) + 1];
    if (event.key !== "Enter" || !next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });
  if (!output) return; // the club's totals need not add up
  form.addEventListener("input", addUp);
  output.parentElement.hidden = false;
  addUp();
})();
