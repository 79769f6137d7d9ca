import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { useStored } from "../ui/stored";
import { type Lesson, lessonFor, type Situation } from "./lessons";
import { tips } from "./memory";

/** A newcomer's tips, each shown once, at the moment when its idea first matters. It never lies over the map. */
export function Guide({ now }: { now?: Situation }) {
  const { wanted, seen } = useStored(tips);
  const [reading, setReading] = useState<Lesson>();
  const lesson = now && wanted ? lessonFor(now, seen, reading) : undefined;
  useLayoutEffect(() => {
    setReading(lesson);
    if (lesson && !seen.includes(lesson.id)) tips.set({ wanted, seen: [...seen, lesson.id] });
  }, [lesson]);
  return (
    <div class="guide" aria-live="polite">
      {now && lesson && (
        <div class="tip" key={lesson.id} data-lesson={lesson.id}>
          <h2>{lesson.title}</h2>
          <p>{lesson.text(now)}</p>
          <div class="row">
            <Button kind="quiet" onClick={() => tips.set({ wanted: false, seen })}>
              Skip tips
            </Button>
            <Button onClick={() => setReading(undefined)}>Got it</Button>
          </div>
        </div>
      )}
    </div>
  );
}
