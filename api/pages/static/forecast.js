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
    if (table.losses_left[line.what]) {
      const left = table.seats.map((member, seat) => [member, table.losses_left[line.what][member] - (line.parts[seat] === "lost")]);
      next.losses_left = { ...table.losses_left, [line.what]: Object.fromEntries(left) };
    }
    if (table.contenders && line.step.deals && table.deal >= table.last_deal) {
      const scoreOf = (member) => scores[table.seats.indexOf(member)];
      next.contenders = table.contenders.filter((member) => scoreOf(member) === Math.max(...table.contenders.map(scoreOf)));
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
  const barred = (table, what) => table.seats.filter((member) => table.losses_left[what]?.[member] <= 0);

  return { lookUp, after, table, winner, isOver, barred };
})();
