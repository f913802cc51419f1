// A member's card needs no tap: welcome.js has put its token in the form.
(() => {
  "use strict";

  const field = document.getElementById("token");
  if (document.getElementById("by-hand").hidden) field.form.submit();
})();
