// Nobody stands at the projector to scroll, so standings of more than one screen are shown in turn.
(() => {
  "use strict";

  const SCREEN_MS = 15000;

  setInterval(() => {
    const screens = [...document.querySelectorAll(".screen")];
    // On a small screen this is an ordinary list, which its reader scrolls.
    if (screens.length < 2 || screens[0].offsetHeight > innerHeight + 1) return;
    const next = screens.find((screen) => screen.getBoundingClientRect().top > 1) ?? screens[0];
    scrollBy(0, next.getBoundingClientRect().top);
  }, SCREEN_MS);
})();
