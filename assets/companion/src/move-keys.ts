// Which roll or chest is on each of the page's move keys. They are the only keys that change with the game.

import type { Facts } from "./console-link.js";

export const DIE_FACES = 6;
export const MAX_CHESTS = 16;
export const MOVE_KEYS = 10;

/** "more" is the key that turns to the other chests, in a game that has more of them than there are keys. */
export type MoveKey = { command: "roll" | "pick"; move: number } | { command: "more" };

export function oneTo(last: number): number[] {
  return Array.from({ length: last }, (_, index) => index + 1);
}

/** Lists the move keys in order. One that has no use in this game is undefined. */
export function moveKeys(facts: Facts, showsLaterChests: boolean): (MoveKey | undefined)[] {
  if (!facts.game) return [];
  const picks = oneTo(Number(facts["chests/count"] ?? 0)).map((move): MoveKey => ({ command: "pick", move }));
  if (picks.length === 0) return oneTo(DIE_FACES).map((move) => ({ command: "roll", move }));
  if (picks.length <= MOVE_KEYS) return picks;
  const room = MOVE_KEYS - 1;
  const shown = showsLaterChests ? picks.slice(room) : picks;
  return [...oneTo(room).map((place) => shown[place - 1]), { command: "more" }];
}
