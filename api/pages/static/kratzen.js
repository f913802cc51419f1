// Saves taps on a deal of Kratzen. The form works without it.
(() => {
  "use strict";

  // The Kratzer is in the deal, and mostly makes it. That guess is taken back when another Kratzer is chosen.
  let guessed = null;

  function chooseKratzer(fields, member) {
    if (guessed?.value === "won") guessed.value = "out";
    const result = fields[`result-${member}`];
    guessed = result?.value === "out" ? result : null;
    if (guessed) guessed.value = "won";
  }

  document.addEventListener("change", ({ target }) => {
    if (target.name === "kratzer") chooseKratzer(target.form.elements, target.value);
    else if (target.name === guessed?.[0]?.name) guessed = null;
  });
})();
