// A Sortie bot. It plays every mode and option, and there is much to improve.
//
//     sortie bot check "exec:node bot.js"
//     sortie sim "exec:node bot.js" aggressive defensive --games 60
//
// Sortie writes one JSON request a line, and the bot writes one JSON reply a line.
// Territories are numbers. The reference is docs/protocol.md in Sortie's manual.

// @ts-check
"use strict";

// Standard output is for replies alone. From here on console.log goes to standard error, so it
// is safe for debugging, and --trace shows it. Load your own modules below these lines.
const writeReply = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/**
 * @typedef {{min: number, max: number}} Span
 * @typedef {{type: string, from?: number, to?: number, armies?: number, dice?: number,
 *   all_in?: boolean, cards?: number[]}} Action
 * @typedef {{type: string, from: number, to: number[], armies: Span, dice: Span,
 *   cards: number[], pays: number}} Choice Only the fields that its type uses are there.
 * @typedef {{phase: string, owners: number[], armies: number[], seats: {orders?: Action[]}[]}} Position
 * @typedef {{type: string, id: number, seat: number, legal: Choice[], position: Position,
 *   rules: {teams?: string}, map: {territories: {neighbours: number[]}[]}}} Question
 */

/** The game as our seat sees it. Every request tells all of it. */
class View {
  /** @param {Question} request */
  constructor(request) {
    this.request = request;
    this.me = request.seat;
    this.phase = request.position.phase;
    this.owners = request.position.owners; // by territory
    this.armies = request.position.armies; // by territory
  }

  /** The legal choices of one type. @param {string} type */
  choices(type) {
    return this.request.legal.filter((c) => c.type === type);
  }

  /** Whether an owner is we or a teammate. Owner -1 is nobody, and 8 the neutral side. @param {number} owner */
  friendly(owner) {
    const teams = Number(this.request.rules.teams ?? 8);
    return owner >= 0 && owner < 8 && owner % teams === this.me % teams;
  }

  /** The neighbours that are not our side's. @param {number} territory */
  enemies(territory) {
    return this.request.map.territories[territory].neighbours.filter((t) => !this.friendly(this.owners[t]));
  }
}

/**
 * The first of the items with the highest score.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} score
 */
function best(items, score) {
  return items.reduce((a, b) => (score(b) > score(a) ? b : a));
}

/**
 * Our next action. We are asked again until our turn is over.
 * @param {View} view
 * @returns {Action}
 */
function decide(view) {
  const trades = view.choices("trade");
  if (trades.length > 0) return { type: "trade", cards: best(trades, (c) => c.pays).cards };
  if (view.choices("place").length > 0) return place(view);
  const choice = view.request.legal[0];
  switch (view.phase) {
    case "attack":
      return attack(view);
    case "fortify":
      return { type: "end_turn" }; // Armies far from any enemy stay there, idle.
    case "orders":
      return order(view);
    case "claim": // a free territory, or one of ours as a capital
      return { type: "claim", to: best(choice.to, (t) => -view.enemies(t).length) };
    case "defend":
      return { type: "defend", dice: choice.dice.max };
    default:
      return { type: "occupy", armies: choice.armies.max };
  }
}

/**
 * Put all we may on our strongest territory that faces an enemy.
 * @param {View} view
 * @returns {Action}
 */
function place(view) {
  const choice = view.choices("place")[0];
  const ours = choice.to.filter((t) => view.owners[t] === view.me); // The rest are teammates'.
  const borders = ours.filter((t) => view.enemies(t).length > 0);
  const strongest = best(borders.length > 0 ? borders : ours, (t) => view.armies[t]);
  return { type: "place", to: strongest, armies: choice.armies.max };
}

/**
 * Attack the first enemy that we outnumber, with everything. It is seldom the best one.
 * @param {View} view
 * @returns {Action}
 */
function attack(view) {
  for (const choice of view.choices("attack")) {
    const attackers = view.armies[choice.from] - 1; // One army must stay behind.
    for (const to of choice.to) {
      if (attackers > view.armies[to]) {
        const how = choice.armies ? { armies: attackers } : { all_in: true }; // without dice, or with
        return { type: "attack", from: choice.from, to, ...how };
      }
    }
  }
  return { type: "end_attack" };
}

/**
 * In a simultaneous round, send twice the defenders at each enemy we can, and then seal.
 * @param {View} view
 * @returns {Action}
 */
function order(view) {
  const drafted = view.request.position.seats[view.me].orders ?? [];
  const targeted = new Set(drafted.filter((o) => o.type === "send").map((o) => o.to));
  for (const choice of view.choices("send")) {
    const spare = choice.armies.max;
    for (const to of view.enemies(choice.from).sort((a, b) => view.armies[a] - view.armies[b])) {
      if (!targeted.has(to) && spare > view.armies[to]) {
        const armies = Math.min(spare, Math.max(2 * view.armies[to], Math.floor(spare / 2), 1));
        return { type: "send", from: choice.from, to, armies };
      }
    }
  }
  return { type: "seal" };
}

/** Answer every request, game after game, until the input ends. */
async function serve() {
  const { createInterface } = await import("node:readline"); // works in a module and in a script
  let map = /** @type {Question["map"]} */ ({ territories: [] });
  for await (const line of createInterface({ input: process.stdin })) {
    /** @type {Question} */
    const request = JSON.parse(line);
    map = request.map = request.map ?? map;
    /** @type {{id: number, protocol?: number, map_once?: boolean, action?: Action}} */
    const reply = { id: request.id };
    // With map_once the map comes only as a game starts, and we keep it.
    if (request.type === "hello") Object.assign(reply, { protocol: 1, map_once: true });
    if (request.type === "decide") reply.action = decide(new View(request));
    // A "start" request has a "seed": draw any randomness from it to play repeatably.
    writeReply(JSON.stringify(reply) + "\n");
  }
}

serve();
