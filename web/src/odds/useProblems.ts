import { useState } from "preact/hooks";

export const MOST_ARMIES = 10_000;

/** Gathers what is wrong with a form's fields. Each field reports through the function that reporter gives for its name. */
export function useProblems() {
  const [byField, setByField] = useState<Partial<Record<string, string>>>({});
  return {
    problems: Object.entries(byField).flatMap(([field, problem]) => (problem ? `${field}: ${problem}` : [])),
    reporter: (field: string) => (problem: string | undefined) => setByField((all) => ({ ...all, [field]: problem })),
  };
}
