import { api } from "../api/client";
import type { NewGame } from "../api/types";
import { sitDown } from "../game/sitDown";
import { myName } from "../memory";

/** Creates a game and goes to it. */
export async function begin(game: NewGame) {
  location.assign(sitDown(await api.create({ ...game, name: myName.get().trim() })));
}
