import { useLayoutEffect } from "preact/hooks";
import { IconButton } from "../ui/Button";
import { useStored } from "../ui/stored";
import { muted, wake } from "./synth";

/** The button that turns sound off and on. While it is shown, any click or key readies the speaker. */
export function Mute() {
  const off = useStored(muted);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const gesture = () => navigator.userActivation.hasBeenActive && wake();
    for (const kind of ["click", "keyup"]) addEventListener(kind, gesture, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return <IconButton icon={off ? "silence" : "sound"} label={off ? "Turn sound on" : "Mute"} onClick={() => muted.set(!off)} />;
}
