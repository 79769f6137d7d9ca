import { useState } from "preact/hooks";
import { pictureAddress } from "../api/client";
import type { Geometry } from "../model/wire";
import { IconButton } from "../ui/Button";
import { stored, useStored } from "../ui/stored";

const wanted = stored("pictures", true);

/** Returns a map's own picture to draw under it, unless it has none, the picture is switched off, or it cannot be loaded. */
export function useArtwork({ picture }: Geometry) {
  const on = useStored(wanted);
  const [lost, setLost] = useState<string>();
  if (!picture || !on || lost === picture.id) return undefined;
  const { id, x, y, width, height } = picture;
  return <image {...{ x, y, width, height }} href={pictureAddress(id)} preserveAspectRatio="none" onError={() => setLost(id)} />;
}

export function ArtworkSwitch({ geometry, hotkey }: { geometry: Geometry; hotkey?: string }) {
  const on = useStored(wanted);
  if (!geometry.picture) return null;
  return <IconButton icon="picture" label="The map's own picture" hotkey={hotkey} pressed={on} onClick={() => wanted.set(!on)} />;
}
