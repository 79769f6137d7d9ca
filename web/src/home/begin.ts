import { api, gameApi } from "../api/client";
import type { NewGame } from "../api/types";
import { seatHere } from "../game/device/sharing";
import { sitDown } from "../game/sitDown";
import { myName } from "../memory";
import { HUMAN, STAND_IN } from "../model/players";
import type { Seat } from "../model/wire";
import { toast } from "../ui/Toasts";

/** Creates a game and goes to it. The companions share this device; unless others are to come, the game starts at once. */
export async function begin(game: NewGame, companions: { seat: Seat; name: string }[] = []) {
  const people = game.players.filter((player) => player === HUMAN).length;
  const host = await api.create({ ...game, name: myName.get().trim(), wait: people > 0, lobby: people > 1 || game.shuffle });
  const address = sitDown(host);
  const { lobby, you } = host.state;
  try {
    for (const { seat, name } of companions) await seatHere(host.id, you?.invite ?? "", seat, name);
    if (lobby && people === companions.length + 1) await gameApi(host.id, host.secret).start(STAND_IN);
  } catch (error) {
    toast(error); // the rest can be done in the lobby
  }
  location.assign(address);
}
