import { useEffect, useState } from "preact/hooks";
import { countdown } from "../model/words";
import type { Session } from "./Session";

const URGENT_SECONDS = 20;

export function Clock({ session, deadline }: { session: Session; deadline: number }) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = (deadline - session.now()) / 1000;
  return (
    <span
      class={seconds < URGENT_SECONDS ? "clock urgent" : "clock"}
      role="timer"
      title={`Until ${new Date(deadline).toLocaleString()}`}
    >
      {countdown(seconds)}
    </span>
  );
}
