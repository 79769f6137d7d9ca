import { botName, HUMAN } from "../model/players";
import { Icon } from "../ui/Icon";

/** Names the bot that plays a seat, if one does. */
export function Strategy({ player }: { player: string }) {
  if (player === HUMAN) return null;
  return (
    <small class="strategy" title={botName(player)}>
      <Icon name="bot" />
      <span>{player}</span>
    </small>
  );
}
