// The keys' colours. Each one that means something comes from the file that the console and the gallery's page share.

import MEANINGS from "../../colours.json" with { type: "json" };

export type Meaning = keyof typeof MEANINGS;

export interface Paint {
  bgcolor: number;
  color: number;
}

const DARK = 0x14171d;

/** A key that would be refused. */
export const UNLIT: Paint = { bgcolor: DARK, color: 0x707888 };
/** A key that would be accepted. */
export const LIT: Paint = { bgcolor: 0x4a5263, color: 0xffffff };
/** A key that is only for reading. */
export const PLAIN: Paint = { bgcolor: DARK, color: 0xffffff };

export function filled(meaning: Meaning): Paint {
  return { bgcolor: numberOf(MEANINGS[meaning].fill), color: numberOf(MEANINGS[meaning].ink) };
}

/** Paints only the words, on an unlit key. */
export function lettered(meaning: Meaning): Paint {
  return { bgcolor: DARK, color: numberOf(MEANINGS[meaning].text) };
}

function numberOf(hex: string): number {
  return Number.parseInt(hex.slice(1), 16);
}
