// After “Tick off” the page comes back where it was, so that the row stays under the finger.
(() => {
  "use strict";

  const key = `scrolled ${location.pathname}`;
  const scrolled = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  // A warning at the top must be seen.
  if (scrolled && !document.querySelector(".notice[role=status], #refusal")) scrollTo({ top: Number(scrolled), behavior: "instant" });

  document.addEventListener("submit", ({ target }) => {
    if (target.closest(".to-settle")) sessionStorage.setItem(key, scrollY);
  });
})();
