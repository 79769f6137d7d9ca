import { hasFog, isSimultaneous } from "../model/table";
import type { Lesson, Situation } from "./lessons";

const placing = ({ position, stage }: Situation) => position.phase === "place" || stage === "Deploy";

const attacking = ({ position, aimed }: Situation) => position.phase === "attack" && aimed;

/** What a variant changes, for a player who may know the classic game well. */
export const VARIANT_LESSONS: Lesson[] = [
  {
    id: "teams",
    title: "You win together",
    matters: (now) => placing(now) && !!now.table.teams,
    text: ({ table }) =>
      `Teammates cannot attack each other, and a continent that you hold between you pays. ${
        isSimultaneous(table.rules)
          ? "You see each other's orders as you write them. Armies that you send into a teammate's land become theirs."
          : "You may place armies on a teammate's land or fortify into it, and they become theirs."
      }`,
  },
  {
    id: "capitals",
    title: "Take every capital",
    matters: (now) => (placing(now) || now.position.phase === "claim") && now.table.rules.goal === "capitals",
    text: () => "Whoever holds all the capitals wins at once. Losing yours does not put you out, but you must win it back.",
  },
  {
    id: "missions",
    title: "You have a secret mission",
    matters: (now) => placing(now) && now.table.rules.goal === "missions",
    text: () => "Carry it out in your own turn and you win at once. Everybody else has one too, so watch where they are heading.",
  },
  {
    id: "share",
    title: "A race for land",
    matters: (now) => placing(now) && now.table.rules.goal === "share",
    text: () => "You need not eliminate anybody: the first to hold enough territories wins. The standings show how near each is.",
  },
  {
    id: "fog",
    title: "The fog hides armies",
    matters: (now) => placing(now) && hasFog(now.table.rules),
    text: () => "You see only your own land and what borders it. A large army may be waiting just out of sight.",
  },
  {
    id: "trench",
    title: "One step a turn",
    matters: (now) => attacking(now) && now.table.rules.advance === "trench",
    text: () => "Armies that take a territory dig in, and cannot attack again until your next turn. So attack on a wide front.",
  },
  {
    id: "third-die",
    title: "A third die defends",
    matters: (now) => attacking(now) && ["3", "capitals"].includes(now.table.rules["defence-dice"] ?? ""),
    text: ({ table }) =>
      `${table.rules["defence-dice"] === "capitals" ? "A capital" : "A territory"} with three or more armies rolls three dice. Bring about twice its armies.`,
  },
  {
    id: "unlimited",
    title: "Move as much as you like",
    matters: ({ position, table }) => position.phase === "fortify" && table.rules.fortify === "unlimited",
    text: () => "Armies far from an enemy do nothing. Bring them to the front in as many moves as you need, then end your turn.",
  },
];
