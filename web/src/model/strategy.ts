/** A strategy as it is written, "defensive:ratio=3,margin=2", taken apart. */
export interface Spec {
  name: string;
  parameters: Partial<Record<string, string>>;
}

export function readSpec(player: string): Spec {
  const [name = "", settings] = player.split(":");
  return { name, parameters: Object.fromEntries(settings?.split(",").map((setting) => setting.split("=")) ?? []) };
}

/** Writes a strategy, leaving empty parameters to their defaults. */
export function writeSpec({ name, parameters }: Spec): string {
  const settings = Object.entries(parameters).flatMap(([key, value]) => (value ? [`${key}=${value}`] : []));
  return settings.length > 0 ? `${name}:${settings.join()}` : name;
}
