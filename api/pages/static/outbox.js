// Keeps a sheet's lines on the phone until the server has them. It knows no rule of the game, and shows nothing.
//
//   state         the lines                             next
//   waiting       are sent, again and again             what the server answers: gone, or one of the next three
//   contested     met a sheet that someone changed      waiting, once `place` says where they go
//   asking        drew a blocking warning               waiting, by `accept`
//   refused       cannot be stored, as after the close  waiting, whenever a page opens and tries again
//   handing_over  go to the board, again and again      gone, or refused
//
// In all but the last, `remove` takes a line away and leads to waiting, and `handOver` leads to handing_over.
//
// Each line has a key, so sending it twice stores it once. `guard` says which sheet the first was entered on, and `own`
// has the keys sent since, so a lost answer hides nothing that another phone wrote. A line that is taken away may have
// arrived: its key stays in `withdrawn` until the server has struck it.
const outbox = (() => {
  "use strict";

  const TIMEOUT_MS = 8000;
  const RETRY_MS = 2000;
  const KEEP_MS = 30 * 24 * 60 * 60 * 1000;
  const MOST_AT_ONCE = 100;
  const PREFIX = "boompje-sheet ";

  const sending = new Map();
  const unsaved = new Map(); // without storage, lines last as long as the page does
  const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((one) => one.toString(36)).join("");
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`boompje:${name}`, { detail }));

  function storage() {
    try {
      return localStorage ?? {};
    } catch {
      return {};
    }
  }

  // A sheet goes by its address. Other tabs share the storage, so everything starts from what is stored.
  function read(address) {
    const stored = JSON.parse(unsaved.get(address) ?? storage()[PREFIX + address] ?? "{}");
    return { state: "waiting", lines: [], own: [], withdrawn: [], ...stored };
  }

  function addresses() {
    const stored = Object.keys(storage()).filter((name) => name.startsWith(PREFIX));
    return [...new Set([...stored.map((name) => name.slice(PREFIX.length)), ...unsaved.keys()])].sort();
  }

  function change(address, how) {
    const box = read(address);
    const text = JSON.stringify({ ...box, ...how(box), at: Date.now() });
    try {
      localStorage.setItem(PREFIX + address, text);
      unsaved.delete(address);
    } catch {
      unsaved.set(address, text);
    }
    tell("outbox");
  }

  // AbortSignal.timeout came with iOS 16 and Chrome 103.
  function ask(address, options = {}, patience = TIMEOUT_MS, control = new AbortController()) {
    setTimeout(() => control.abort(), patience);
    return fetch(address, { ...options, headers: { "Boompje-Script": "1" }, signal: control.signal });
  }

  // It throws while no answer comes. An answer that is no JSON means that the phone is not let in.
  async function post(address, path, box, lines, fields) {
    const token = await ask("/form-token");
    if (!token.ok) throw new Error(token.statusText);
    const body = new URLSearchParams([
      ...Object.entries({ _csrf: await token.text(), _page: address, _read_at: box.guard._read_at }),
      ["lines", JSON.stringify(lines.map(({ key, fields }) => ({ key, fields })))],
      ...fields,
    ]);
    const answer = await ask(address + path, { method: "POST", body });
    if (answer.status >= 500 || answer.status === 429) throw new Error(answer.statusText);
    return answer.headers.get("Content-Type")?.includes("json") ? answer.json() : { state: "refused", stored: [], shut_out: true };
  }

  async function handIn(address, box) {
    const before = box.lines[0]?.before;
    const lines = box.lines.filter((line) => line.before === before).slice(0, MOST_AT_ONCE);
    // A warning that stood in a line's form was accepted by writing that line down.
    const seen = lines.flatMap((line) => new URLSearchParams(line.fields).getAll("_accepted"));
    const answer = await post(address, "/queue", box, lines, [
      ...Object.entries({ _key: newKey(), _accepted: [box.accepted, ...seen].join(" "), before: before ?? "" }),
      ...box.own.map((key) => ["own", key]),
      ...box.withdrawn.map((key) => ["withdrawn", key]),
    ]);
    const { state, problem, places, read_at, to_accept } = answer;
    if (answer.page) tell("answered", { address, page: answer.page });
    change(address, (now) => ({
      lines: now.lines.filter((line) => !answer.stored.includes(line.key)),
      withdrawn: now.withdrawn.filter((key) => answer.shut_out || !box.withdrawn.includes(key)),
      // If someone made a choice meanwhile, the answer is about other lines.
      ...(now.turn === box.turn && { state, problem, places, read_at, to_accept }),
    }));
    if (answer.warning) tell("news", { what: "warning", text: answer.warning });
    else if (lines.length && state === "waiting" && !read(address).lines.length) tell("news", { what: "written" });
  }

  async function toBoard(address, box) {
    const { state, problem } = await post(address, "/queue/board", box, box.lines, [["_key", box.turn]]);
    const handed = state === "refused" ? [] : box.lines.map((line) => line.key);
    change(address, (now) => ({ state, problem, lines: now.lines.filter((line) => !handed.includes(line.key)) }));
    if (handed.length) tell("news", { what: "handed over" });
  }

  async function empty(address, again) {
    for (let box = read(address); box.lines.length || box.withdrawn.length; box = read(address), again = false) {
      if (box.state === "handing_over") await toBoard(address, box);
      else if (box.state === "waiting" || again) await handIn(address, box);
      else return;
    }
  }

  function send(address, again = false) {
    if (!sending.has(address)) sending.set(address, empty(address, again).catch(() => null).finally(() => sending.delete(address)));
    return sending.get(address);
  }

  function choose(address, how) {
    change(address, (box) => (box.state === "handing_over" ? {} : { state: "waiting", turn: newKey(), ...how(box) }));
    return send(address);
  }

  // `restsOn` is the `guard` and `own` of the moment at which the line's form was opened.
  function add(address, line, restsOn, place) {
    const key = newKey();
    change(address, (box) => {
      const start = box.lines.length ? box : { ...restsOn, state: "waiting", accepted: null };
      return { ...start, place, lines: [...box.lines, { ...line, key }], own: [...start.own, key] };
    });
    return send(address);
  }

  const remove = (address, key) =>
    choose(address, (box) => ({ lines: box.lines.filter((line) => line.key !== key), withdrawn: [...box.withdrawn, key] }));
  // In front of that line, or last without one. Lines that were given a place earlier keep it.
  const place = (address, before) =>
    choose(address, (box) => ({ guard: { _read_at: box.read_at }, lines: box.lines.map((line) => ({ before, ...line })) }));
  const accept = (address) => choose(address, (box) => ({ accepted: box.to_accept }));
  const handOver = (address) => choose(address, () => ({ state: "handing_over" }));

  const sendAll = (again) => addresses().forEach((address) => send(address, again));
  for (const address of addresses()) {
    const box = read(address);
    if (!box.lines.length && Date.now() - box.at > KEEP_MS) localStorage.removeItem(PREFIX + address);
  }
  document.addEventListener("DOMContentLoaded", () => sendAll(true));
  addEventListener("online", () => sendAll(true));
  addEventListener("storage", () => tell("outbox"));
  setInterval(() => sendAll(false), RETRY_MS);

  return { addresses, read, change, ask, send, add, remove, place, accept, handOver };
})();
