// Marks the row and the seat of the member whose card this is. The server does not, since all cards share one rendering.
(() => {
  "use strict";

  const own = `[data-member="${document.currentScript.dataset.member}"]`;
  // A rule and no attribute, so that it holds for each refreshed page too.
  const sheet = [...document.styleSheets].find((one) => one.href?.includes("/play.css"));
  sheet.insertRule(`@media screen { .ranking tr${own} > *, .table-card li${own} { background: var(--green-wash); box-shadow: inset 0 3px var(--green), inset 0 -3px var(--green); font-weight: 700; } }`);
})();
