// Shows the lines that wait in the outbox, on whichever page is open, with the ways on that their state has.
const waiting = (() => {
  "use strict";

  const template = document.getElementById("kept-template");
  const main = document.querySelector("main");
  const holder = Object.assign(document.createElement("div"), { id: "kept", hidden: true });
  const copy = (selector) => template.content.querySelector(selector).cloneNode(true);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  let shown = "[]";

  function fillScores(list, names, scores, dames = []) {
    list.classList.toggle("five", names.length > 4);
    list.replaceChildren(
      ...names.map((name, seat) => {
        const textContent = `${scores[seat] > 0 ? "+" : ""}${scores[seat]}`.replace("-", "−");
        const [pair, value] = [make("div"), make("dd", { className: scores[seat] < 0 ? "score negative" : "score", textContent })];
        if (dames[seat]) value.append(make("span", { className: "d-marks", textContent: "D".repeat(dames[seat]) }));
        pair.append(make("dt", { textContent: name }), value);
        return pair;
      }),
    );
  }

  function row(address, box, line) {
    const item = copy("li");
    const button = item.querySelector("button");
    item.querySelector("strong").textContent = line.headline;
    fillScores(item.querySelector("dl"), line.names, line.scores, line.dames);
    button.hidden = box.state === "handing_over";
    button.onclick = () => confirm(`${button.dataset.question}\n${line.headline}`) && outbox.remove(address, line.key);
    return item;
  }

  function panel([address, box]) {
    const card = copy("section");
    const part = (selector) => card.querySelector(selector);
    const onItsSheet = address === location.pathname && Boolean(document.getElementById("entry"));
    card.classList.toggle("in-play", onItsSheet && box.state === "waiting");
    for (const one of card.querySelectorAll("[data-in]")) one.hidden = !one.dataset.in.split(" ").includes(box.state);
    Object.assign(part("[data-place] a"), { href: address, textContent: box.place ?? address });
    part("[data-place]").hidden = address === location.pathname;
    part("[data-no-reload]").hidden = onItsSheet && Boolean(navigator.serviceWorker?.controller);
    part("[data-problem] div").textContent = box.problem ?? template.dataset.shutOut;
    part("ol").replaceChildren(...box.lines.map((line) => row(address, box, line)));
    const last = part("[data-last]");
    for (const { line, label } of box.places ?? []) {
      const onclick = () => outbox.place(address, line);
      last.before(Object.assign(copy("[data-last]"), { textContent: label, onclick }));
    }
    last.onclick = () => outbox.place(address);
    part("[data-accept]").onclick = () => outbox.accept(address);
    part("[data-board]").onclick = ({ currentTarget }) =>
      (box.state !== "waiting" || confirm(currentTarget.dataset.question)) && outbox.handOver(address);
    return card;
  }

  // Good news from before would seem to be about the lines that wait now.
  const clearNews = () => main.querySelectorAll(":scope > .notice.done").forEach((old) => old.remove());
  const showNewest = () => holder.querySelectorAll("ol").forEach((list) => (list.scrollTop = list.scrollHeight));

  function show() {
    const boxes = outbox.addresses().map((address) => [address, outbox.read(address)]).filter(([, box]) => box.lines.length);
    // Drawn again for nothing, a button would vanish under the finger.
    const essence = JSON.stringify(boxes.map(([address, box]) => [address, box.state, box.lines, box.problem, box.places]));
    if (essence === shown) return;
    shown = essence;
    if (boxes.some(([address]) => address === location.pathname)) clearNews();
    holder.replaceChildren(...boxes.map(panel));
    holder.hidden = !boxes.length;
    main.prepend(holder);
    showNewest();
  }

  document.addEventListener("boompje:news", ({ detail }) => {
    const notice = copy(`[data-news="${detail.what}"]`);
    if (detail.text) notice.querySelector("div").textContent = detail.text;
    clearNews();
    main.prepend(notice);
  });
  document.addEventListener("boompje:outbox", show);
  show();

  return { fillScores, showNewest };
})();
