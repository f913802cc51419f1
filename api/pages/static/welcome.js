// A token's QR code holds the token after the #, which a browser never sends. This puts it in the form.
(() => {
  "use strict";

  function takeToken() {
    const token = location.hash.slice(1);
    if (!token.startsWith("bpj_")) return;
    history.replaceState(null, "", location.pathname);
    document.getElementById("token").value = token;
    document.getElementById("by-hand").hidden = true;
  }

  addEventListener("hashchange", takeToken);
  takeToken();
})();
