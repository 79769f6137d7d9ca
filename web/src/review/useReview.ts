import { useEffect, useState } from "preact/hooks";
import { pause, Refusal } from "../api/client";
import { coachApi, type ReviewStatus } from "../api/coach";
import type { RecordSource } from "../replay/source";

const POLL_MS = 350;

/** Asks for a record's review once it is wanted, and follows its progress. */
export function useReview(source: RecordSource, wanted: boolean) {
  const [known, setKnown] = useState<{ status?: ReviewStatus; error?: Error }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (!wanted) return;
    let following = true;
    // A server that has been restarted has forgotten what it was asked.
    const askAgain = (error: Error) =>
      error instanceof Refusal && error.code === "not_found" ? source.review() : Promise.reject(error);
    const follow = async () => {
      for (let status = await source.review(); following; status = await coachApi.review(status.id).catch(askAgain)) {
        setKnown({ status });
        if (status.review) return;
        await pause(POLL_MS);
      }
    };
    setKnown({});
    follow().catch((error: Error) => following && setKnown({ error }));
    return () => {
      following = false;
    };
  }, [source, wanted, attempt]);
  return { ...known, retry: () => setAttempt(attempt + 1) };
}
