// Chooses the lines and the size of a key's text, so that no word is broken.
//
// Companion's own "auto" size takes the largest at which the text fits, and counts a broken word as fitting. Lengths
// here are in pixels of a key that is 72 square and has no top bar. Companion scales them for larger keys.

export const USUAL_PIXELS = 17;
const SMALLEST_PIXELS = 10;
const WIDTH = 67;
const HEIGHT = 69;
const LINE_HEIGHT_EMS = 1.12;
const PIXELS_PER_SIZE = 1.26; // Companion 5 draws the `size` of a feedback that many pixels high.

/** How wide the characters of Companion's font are at most, in ems. */
const WIDTHS: [number, string][] = [
  [0.23, "'ijl’ł"],
  [0.28, " !,./:;I[\\]ft|"],
  [0.36, '()-`r{}"'],
  [0.5, "*^Jcksvxyz"],
  [0.56, "#$£¥€0123456789?L_abdeghnopquđ"],
  [0.62, "+<=>~×FTZßø"],
  [0.67, "&ABEKPSVXY"],
  [0.73, "CDHNRUw"],
  [0.78, "GOQ"],
  [0.84, "Mm"],
];
const ANY_OTHER_EMS = 1.05;
const PICTURE_EMS = 1.3;

/** Fits `text` on a key, at up to `largest` pixels. What cannot fit even at the smallest size is cut short with "…". */
export function fit(text: string, largest = USUAL_PIXELS): { text: string; size: number } {
  let pixels = largest;
  while (pixels > SMALLEST_PIXELS && !fits(wrap(text, pixels), pixels)) pixels--;
  const lines = wrap(text, pixels);
  const kept = lines.slice(0, mostLines(pixels));
  if (kept.length < lines.length) kept.push(`${kept.pop()}…`);
  return { text: kept.map((line) => shorten(line, pixels)).join("\n"), size: pixels / PIXELS_PER_SIZE };
}

function fits(lines: string[], pixels: number): boolean {
  return lines.length <= mostLines(pixels) && lines.every((line) => fitsAcross(line, pixels));
}

function mostLines(pixels: number): number {
  return Math.floor(HEIGHT / (pixels * LINE_HEIGHT_EMS));
}

/** Breaks the text at its own line breaks, and where need be at spaces and after hyphens, but not in "12 500 €". */
function wrap(text: string, pixels: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.match(/(?:\d\s(?=\d{3}\b|\p{Sc})|\S)+?(?:-+|\s+|$)/gu) ?? []) {
      const last = lines.at(-1);
      if (last && fitsAcross((last + word).trimEnd(), pixels)) lines[lines.length - 1] += word;
      else lines.push(word);
    }
    return lines.map((line) => line.trimEnd());
  });
}

function shorten(line: string, pixels: number): string {
  if (fitsAcross(line, pixels)) return line;
  const letters = Array.from(new Intl.Segmenter().segment(line), ({ segment }) => segment);
  while (!fitsAcross(`${letters.join("")}…`, pixels)) letters.pop();
  return `${letters.join("")}…`;
}

function fitsAcross(line: string, pixels: number): boolean {
  // Companion measures a line with its line break, as wide as a space, and breaks it at these if that is too wide.
  const measured = /[ _:~-]/.test(line) ? `${line} ` : line;
  const characters = [
    ...measured
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "")
      .normalize(),
  ];
  return characters.reduce((ems, character) => ems + emsOf(character), 0) * pixels <= WIDTH;
}

function emsOf(character: string): number {
  const known = WIDTHS.find(([, characters]) => characters.includes(character));
  return known?.[0] ?? (/\p{Extended_Pictographic}/u.test(character) ? PICTURE_EMS : ANY_OTHER_EMS);
}
