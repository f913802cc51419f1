// What was typed in a form is still there after a detour, a reload or Back. It stays in this tab, until it is stored.
(() => {
  "use strict";

  const KEPT_MS = 60 * 60 * 1000;
  const PASSING_PARAMETERS = ["_", "guest", "read_at"];

  const isBox = (control) => control.type === "checkbox" || control.type === "radio";
  const nameOf = (form) => form.querySelector("[name=_form]")?.value;
  const controlsOf = (form) =>
    [...form.elements].filter((one) => one.name && one.matches("select, textarea, input:not([type=hidden], [type=password], [type=file])"));
  const keepsDraft = (form) => nameOf(form) && !form.hasAttribute("data-no-draft") && controlsOf(form).length > 0;

  function isChanged(control) {
    if (isBox(control)) return control.checked !== control.defaultChecked;
    if (!control.options) return control.value !== control.defaultValue;
    return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
  }

  // The page and the hidden fields say which member or deal a form is about. A list, such as who is seated, may change.
  function subjectOf(form) {
    const address = new URL(document.body.dataset.address, location.href);
    for (const name of PASSING_PARAMETERS) address.searchParams.delete(name);
    const hidden = [...form.querySelectorAll("[type=hidden]:not([name^=_])")].filter((one) => form.elements[one.name] === one);
    return JSON.stringify([address.href, hidden.map((one) => one.value)]);
  }

  const read = () => JSON.parse(sessionStorage.getItem("drafts") ?? "[]").filter((draft) => Date.now() - draft.at < KEPT_MS);
  const write = (drafts) => sessionStorage.setItem("drafts", JSON.stringify(drafts));
  const isOf = (form) => (draft) => draft.form === nameOf(form) && draft.subject === subjectOf(form);
  const others = (form) => read().filter((draft) => !isOf(form)(draft));

  // Only what was changed is kept, so the other fields follow the server. `data-typed` names what it filled in again.
  function save(form, sent = false) {
    if (!form || !keepsDraft(form)) return;
    const controls = controlsOf(form);
    const names = new Set([...(form.dataset.typed?.split(" ") ?? []), ...controls.filter(isChanged).map((one) => one.name)]);
    const values = {};
    for (const control of controls.filter((one) => names.has(one.name))) {
      values[control.name] ??= [];
      if (!isBox(control) || control.checked) values[control.name].push(control.value);
    }
    const draft = { form: nameOf(form), subject: subjectOf(form), values, sent, at: Date.now() };
    write(Object.keys(values).length ? [...others(form), draft] : others(form));
  }

  function restore(form) {
    const values = read().find(isOf(form))?.values ?? {};
    for (const control of controlsOf(form).filter((one) => values[one.name])) {
      if (isBox(control)) control.checked = values[control.name].includes(control.value);
      else control.value = values[control.name].shift() ?? control.value;
    }
    const restored = controlsOf(form).filter((one) => values[one.name] && isChanged(one));
    if (restored.length) form.prepend(document.getElementById("draft").content.cloneNode(true));
    for (const control of restored) {
      for (let fold = control; (fold = fold.parentElement.closest("details")); ) fold.open = true;
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  // A preview or a question confirms the form that was sent before it.
  function forget(form) {
    const confirms = document.body.hasAttribute("data-posted");
    write(others(form).filter((draft) => !(draft.sent && (confirms || draft.form === nameOf(form)))));
  }

  // On the window, to come after the scripts that fill in a field or send a form themselves.
  for (const change of ["input", "change"]) addEventListener(change, ({ target }) => save(target.form));
  addEventListener("boompje:stored", ({ target }) => forget(target));
  addEventListener("submit", ({ target }) => {
    if (target.getAttribute("action") === "/sign-out") write([]);
    else if (target.hasAttribute("data-awaited")) save(target, true);
    else forget(target); // nobody will tell how it ends, and if it is refused the server shows what was typed
  });
  addEventListener("reset", ({ target }) => {
    write(others(target));
    target.querySelector("[data-draft]")?.remove();
    target.removeAttribute("data-touched");
  });

  addEventListener("DOMContentLoaded", () => {
    for (const form of [...document.forms].filter(keepsDraft)) {
      form.setAttribute("autocomplete", "off"); // a browser restores by position, and so ticks someone else in a list that grew
      if (form.hasAttribute("data-typed")) save(form);
      else restore(form);
    }
  });
})();
