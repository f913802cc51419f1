// A member's card needs no tap: welcome.js has put its token in the form.
(() => {
  "use strict";

  function signIn() {
    if (document.getElementById("by-hand").hidden) document.getElementById("token").form.submit();
  }

  addEventListener("hashchange", signIn); // a new card, scanned where the old one was just refused
  signIn();
})();
