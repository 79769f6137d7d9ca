import type { ComponentChildren } from "preact";
import type { State, Target, You } from "../../api/types";
import type { Gesture, Scene } from "../../board/scene";
import type { Table } from "../../model/table";
import type { Action, Position, Territory } from "../../model/wire";
import type { Session } from "../Session";

/** The game as a player who may act sees it. */
export interface Turn {
  /** Names the game, under which work in hand is kept. */
  id: string;
  /** Whether no move is on its way to the server. */
  ready: boolean;
  table: Table;
  position: Position;
  you: You;
  play: (...actions: Action[]) => void;
  /** What is wrong with the number being typed. While anything is, the move is not made. */
  problem?: string;
  onProblem?: (problem: string | undefined) => void;
  /** Stands in for the server's dice, where they are thrown at a real table. */
  realDice?: (target: Target) => Fight | undefined;
}

/** A turn in a game on the server. */
export interface ServedTurn extends Turn {
  session: Session;
  state: State;
}

/** What the page shows and offers for the decision in hand. */
export interface Move {
  /** The one line that says what to do now. */
  prompt: ComponentChildren;
  detail?: ComponentChildren;
  /** What keeps the move from being made. It is shown in place of the detail. */
  problem?: string;
  /** Which of a turn's stages this is. */
  stage?: string;
  controls?: ComponentChildren;
  /** A button that abandons what is in hand. It stands apart from the controls, where it is not pressed by habit. */
  exit?: ComponentChildren;
  scene?: Scene;
  pick?: (t: Territory | undefined, gesture: Gesture) => void;
  /** The territory whose pick sends the move, as its main button does. */
  sentBy?: Territory;
}

/** The ways to fight a battle that has been chosen. */
export interface Fight {
  forecast: ComponentChildren;
  controls: ComponentChildren;
  /** Fights it in the usual way. */
  fight: () => void;
}
