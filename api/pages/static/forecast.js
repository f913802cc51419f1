// What the sheet will show once the waiting lines are on it. It is all looked up in the outcomes and the prospect that
// the server worked out (projections/season/sheets/outcomes.py), and the server judges every line again when it arrives.
const forecast = (() => {
  "use strict";

  // What a form's answers score at this table, or nothing while they are incomplete.
  function lookUp(outcomes, table, fields) {
    const answers = new URLSearchParams(fields);
    const has = (name, member) => answers.getAll(name).includes(String(member));
    const partOf = (member) =>
      (has("bidder", member) && "bidder") ||
      (has("players", member) && (answers.get("outcome") ?? "player")) ||
      answers.get(`outcome-${member}`) ||
      (Number(answers.get(`dames-${member}`)) ? answers.get(`dames-${member}`) : "");
    const playing = table.seats.filter((member) => !has("sat_out", member));
    playing.sort((one, other) => (partOf(one) > partOf(other)) - (partOf(one) < partOf(other)));
    const asked = ["what", "bid", "tricks", "during"].flatMap((name) => answers.getAll(name));
    const outcome = outcomes[[...asked, ...playing.map(partOf)].join("|")];
    const typed = playing.map((member) => Number(answers.get(`score-${member}`)?.replace("−", "-") ?? 1));
    if (!outcome || !typed.every(Number.isInteger) || !typed.some(Boolean)) return null;
    const [single, doubled, dames, ends, doubles] = outcome;
    const bySeat = (values) => table.seats.map((member) => values[playing.indexOf(member)] ?? 0);
    return {
      what: answers.get("what"),
      parts: bySeat(playing.map(partOf)),
      scores: bySeat((table.double ? doubled : single).map((score, index) => score * typed[index])),
      dames: bySeat(dames),
      dealer: answers.get("sat_out") ?? table.dealer,
      step: table.steps[`${Number(JSON.parse(answers.get("ends_deal") || ends))}${Number(doubles)}`],
    };
  }

  function after(table, line) {
    const scores = table.scores.map((score, seat) => score + line.scores[seat]);
    const next = { ...table, scores, deal: table.deal + line.step.deals, dealer: line.step.dealer[line.dealer], double: line.step.double[Number(table.double)] };
    const limit = table.limits[line.what];
    if (limit) {
      const at = table.seats.map((member, seat) => [member, limit.path[limit.at[member]]?.[line.parts[seat]] ?? limit.at[member]]);
      next.limits = { ...table.limits, [line.what]: { ...limit, at: Object.fromEntries(at) } };
    }
    if (table.contenders && next.deal > Math.max(table.deal, table.last_deal)) {
      const theirs = table.contenders.map((member) => scores[table.seats.indexOf(member)]);
      const order = table.contenders.map((member, index) => `${member}:${theirs.filter((other) => other > theirs[index]).length}`);
      next.contenders = table.contenders.filter((member) => !table.going_out[order.join("|")]?.includes(member));
    }
    return next;
  }

  function table(outcomes, prospect, lines) {
    return lines.reduce((table, { fields }) => {
      const line = lookUp(outcomes, table, fields);
      return line ? after(table, line) : table;
    }, prospect);
  }

  const winner = (table) => (table.contenders?.length === 1 ? table.contenders[0] : null);
  const isOver = (table) => (table.contenders ? winner(table) !== null : table.deal > table.last_deal);
  const barred = (table, what) => table.seats.filter((member) => table.limits[what] && !table.limits[what].path[table.limits[what].at[member]]);

  return { lookUp, after, table, winner, isOver, barred };
})();
