import { api } from "../api/client";
import type { NewGame } from "../api/types";
import { lastSeen, myName, remember } from "../memory";
import { NOBODY } from "../model/wire";
import { go } from "../router";

/** Creates a game and goes to it, to be shown from its first move. */
export async function begin(game: NewGame) {
  const seated = await api.create({ ...game, name: myName.get().trim() });
  remember(seated);
  lastSeen.set({ ...lastSeen.get(), [seated.id]: 1 });
  if (seated.seat === NOBODY) go("game", seated.id);
  else go("game", seated.id, seated.seat);
}
