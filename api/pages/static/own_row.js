// Marks the row of the member whose card this is. The server does not, since all cards share one rendering of a ranking.
(() => {
  "use strict";

  const row = `tr[data-member="${document.currentScript.dataset.member}"]`;
  // A rule and no attribute, so that it holds for each refreshed ranking too.
  const sheet = [...document.styleSheets].find((one) => one.href?.includes("/play.css"));
  sheet.insertRule(`@media screen { .ranking ${row} > * { background: var(--green-wash); box-shadow: inset 0 3px var(--green), inset 0 -3px var(--green); font-weight: 700; } }`);
})();
