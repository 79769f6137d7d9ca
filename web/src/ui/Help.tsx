import { tips } from "../guide/memory";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

const KEYS = [
  ["N", "Next territory that you can pick (Shift: previous)"],
  ["← ↑ → ↓", "Move over the map"],
  ["Enter", "Pick it (Shift: place all there)"],
  ["Backspace", "Take an army back from it"],
  [", .", "One army fewer or more"],
  ["Esc", "Let go of the chosen territory"],
  ["+ − 0", "Zoom in, out, or to the whole map"],
  ["M", "Colour the map by continent"],
  ["I", "Show or hide a map's own picture"],
];

export function Help({ onClose }: { onClose: () => void }) {
  const guideAgain = () => {
    tips.set({ wanted: true, seen: [] });
    onClose();
  };
  return (
    <Dialog title="How to play" onClose={onClose}>
      <p>Conquer the map. The line under it always says what to do next, and the light bulb gives a hint.</p>
      <ol class="lessons">
        <li>
          <b>Place.</b> You get one army for every three territories, at least three, and a bonus for each continent that you hold
          whole.
        </li>
        <li>
          <b>Attack</b> neighbours as often as you like. You roll up to three dice and the defender up to two. The highest are
          compared, and ties go to the defender. <i>Blitz</i> rolls until the battle is decided; <i>all in</i> also moves everyone
          in. Picking the target a second time blitzes it.
        </li>
        <li>
          <b>Fortify</b> with one move. If you took a territory you draw a card: three alike, or one of each, trade for armies.
        </li>
      </ol>
      <p>
        <b>In a simultaneous game</b> everyone draws secret orders, and all march at once, without dice. You may send armies to
        fight for another player; those who survive come home.
      </p>
      <p>
        <b>On the map,</b> dashed routes join territories, and red ones lead one way only. A line of dots and dashes parts two
        continents. A thick studded line cannot be crossed.
      </p>
      <div class="keyboard-only">
        <h3>Keys</h3>
        <dl class="facts">
          {KEYS.map(([keys, does]) => (
            <div key={keys}>
              <dt>
                <kbd>{keys}</kbd>
              </dt>
              <dd>{does}</dd>
            </div>
          ))}
        </dl>
        <p class="muted">Buttons show their own keys.</p>
      </div>
      <footer>
        <Button onClick={guideAgain}>Show the tips again as I play</Button>
      </footer>
    </Dialog>
  );
}
