export const number = (n: number): string => n.toLocaleString("en");

export const count = (n: number, one: string, many = `${one}s`): string => `${number(n)} ${n === 1 ? one : many}`;

export const armies = (n: number): string => count(n, "army", "armies");

export const signed = (n: number, digits = 0): string => {
  const size = Math.abs(n).toFixed(digits);
  return `${n < 0 && Number(size) > 0 ? "−" : "+"}${size}`;
};

export const list = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const ordinal = (place: number): string => `${place}${["", "st", "nd", "rd"][place] ?? "th"}`;

/** Shows a chance, which reads as 0% or 100% only if it is impossible or certain. */
export function percent(p: number, digits = 0): string {
  const step = 10 ** -digits;
  if (p <= 0 || p >= 1) return p <= 0 ? "0%" : "100%";
  if (100 * p < step) return `<${step.toFixed(digits)}%`;
  if (100 * (1 - p) < step) return `>${(100 - step).toFixed(digits)}%`;
  return `${(100 * p).toFixed(digits)}%`;
}

/** Shows time left: "2d 5h", "3h 20m" or "4:07". */
export function countdown(seconds: number): string {
  const s = Math.max(0, Math.ceil(seconds));
  if (s >= 86400) return `${Math.floor(s / 86400)}d ${Math.floor((s % 86400) / 3600)}h`;
  if (s >= 3600) return `${Math.floor(s / 3600)}h ${Math.floor((s % 3600) / 60)}m`;
  return `${Math.floor(s / 60)}:${String(s % 60).padStart(2, "0")}`;
}

/** Shows a length of time in its largest whole unit: "3 days". */
export function duration(seconds: number): string {
  if (seconds % 86400 === 0) return count(seconds / 86400, "day");
  if (seconds % 3600 === 0) return count(seconds / 3600, "hour");
  return seconds % 60 === 0 ? count(seconds / 60, "minute") : count(seconds, "second");
}
