import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** A link for a phone's camera. It is black on white in both themes, as scanners expect. */
export function QrCode({ label, value }: { label: string; value: string }) {
  const { size, data } = useMemo(() => encode(value, { ecc: "M", border: 4 }), [value]);
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}
