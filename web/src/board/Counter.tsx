import type { Side } from "../model/wire";

const compact = new Intl.NumberFormat("en", { notation: "compact" });

const shorten = (n: number) => (n < 10_000 ? String(n) : compact.format(n).replace("K", "k"));

/** An owner's mark, of radius 10, with a number on it. A number too long for the mark lies across it on a plate. */
export function Counter({ side, armies, ringed }: { side: Side; armies?: number; ringed?: boolean }) {
  const text = armies === undefined ? "" : shorten(armies);
  const long = text.length > 2;
  const half = 2 + 3.4 * text.length;
  const plate = long && { x: -half, y: -6.5, width: 2 * half, height: 13, rx: 5 };
  const size = `scale(${long ? 11 : 10})`;
  return (
    <>
      {plate && ringed && <rect class="plate-rim outer" {...plate} />}
      {ringed && <path class="ring outer" d={side.path} transform={size} />}
      {plate && <rect class={ringed ? "plate-rim wide" : "plate-rim"} {...plate} />}
      <path class={ringed ? "ring" : "counter-rim"} d={side.path} transform={size} />
      {plate && <rect class="plate-edge" {...plate} />}
      <path class="counter-face" d={side.path} fill={side.colour} transform={size} />
      {plate && <rect fill={side.colour} {...plate} />}
      {text && (
        <text class="counter-number" fill={side.ink} font-size={text.length === 1 ? 12.5 : long ? 11 : 11.5}>
          {text}
        </text>
      )}
    </>
  );
}
