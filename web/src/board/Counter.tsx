import type { Side } from "../model/wire";

const shorten = (n: number) => (n < 10_000 ? String(n) : `${Math.round(n / 1000)}k`);

/** An owner's mark, of radius 10, with a number on it. */
export function Counter({ side, armies, ringed }: { side: Side; armies?: number; ringed?: boolean }) {
  const text = armies === undefined ? "" : shorten(armies);
  const grown = text.length > 2 ? 1.2 : 1;
  return (
    <>
      <g transform={`scale(${10 * grown})`}>
        {ringed && <path class="ring outer" d={side.path} />}
        <path class={ringed ? "ring" : "counter-rim"} d={side.path} />
        <path class="counter-face" d={side.path} fill={side.colour} />
      </g>
      {text && (
        <text class="counter-number" fill={side.ink} font-size={Math.min(12.5, (23 * grown) / text.length)}>
          {text}
        </text>
      )}
    </>
  );
}
