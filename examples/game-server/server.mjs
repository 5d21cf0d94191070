// A game server with no rule of rummy in it. It keeps the record, and asks the referee all else.
import { createHash } from "node:crypto";
import { ask, Refused } from "./referee.mjs";

const TRIES = 3;

// `table` has the variant and the fee. `players` is a Map by id, in seat order.
export async function playGame(table, players, { newSeed, log }) {
  const game = { ...table, players: [...players.keys()], events: [] };
  let state = await ask("games/settle", game);
  game.ruleset = state.ruleset; // Should the operator change the variant now, the game stops.

  const add = async (event) => {
    game.events.push(event);
    state = await ask("games/settle", game);
  };
  while (state.next_deal) {
    const { players: seated, rules, ruleset } = state.next_deal;
    const deal = { variant: game.variant, rules: { ...game.rules, ...rules }, ruleset, players: seated };
    await add({ type: "deal", replay: await playDeal(deal, players, newSeed(), log) });
    log.scored(state);
    for (const id of game.players) {
      const { rejoin_score: score } = state.players.find((standing) => standing.id === id);
      if (score != null && await players.get(id).wantsToRejoin(score)) {
        await add({ type: "rejoin", player: id });
        log.rejoined(id, score);
      }
    }
  }
  return { game, state };
}

async function playDeal(deal, players, serverSeed, log) {
  const seated = deal.players.map((id) => players.get(id));
  // The commitment and the seats go out first, so that the server cannot fit its seed to theirs.
  const commitment = createHash("sha256").update(serverSeed).digest("hex");
  const clientSeeds = await Promise.all(seated.map((player) => seedOf(player, commitment, deal.players)));
  const shuffle = { server_seed: serverSeed, client_seeds: clientSeeds, commitment };
  const record = { ...deal, shuffle, moves: [] };
  await Promise.all(seated.map((player) => player.begin(clientSeeds)));
  log.committed(commitment);

  let view = await viewOf(record, deal.players[0]);
  while (view.to_play !== null) {
    if (view.needs_void) {
      record.moves.push({ move: "void" });
      view = await viewOf(record, view.to_play);
    } else if (view.needs_reshuffle) {
      record.moves.push({ move: "reshuffle" });
      view = await viewOf(record, view.to_play);
      log.reshuffled(view.stock_size);
    } else if (view.player !== view.to_play) {
      view = await viewOf(record, view.to_play);
    } else {
      view = await takeMove(record, players.get(view.player), view);
    }
  }
  // The turns are over, but losers may still have something to do.
  for (const id of view.still_in) {
    view = await viewOf(record, id);
    if (view.legal_moves.length) await takeMove(record, players.get(id), view);
  }
  await Promise.all(seated.map((player) => player.reveal(serverSeed)));
  return record;
}

// A seed that the referee would refuse must not stop the game.
async function seedOf(player, commitment, seats) {
  const seed = await player.seed(commitment, seats);
  return typeof seed === "string" && /^[\p{L}\p{M}\p{N} -]{1,64}$/u.test(seed) ? seed : "none";
}

const viewOf = (record, player) => ask("deals/view", { ...record, player });

// Adds the player's move to the record if the referee takes it, and gives that player's next view.
async function takeMove(record, player, view) {
  for (let tries = 0; tries < TRIES; tries++) {
    const move = await player.move(view) ?? {};
    try {
      return await withMove(record, view.player, move);
    } catch (error) {
      if (!(error instanceof Refused && error.status < 500)) throw error;
    }
  }
  const timeOut = view.legal_moves.find((offered) => offered.move === "miss");
  return timeOut ? withMove(record, view.player, timeOut) : view;
}

async function withMove(record, player, move) {
  const view = await ask("deals/view", { ...record, player, move });
  record.moves.push(view.accepted_move);
  return view;
}
