// The keys' colours, which mean what they do on the console.

export const WHITE = 0xffffff;
export const BLACK = 0x000000;
export const DIM_TEXT = 0x707888;
export const DARK = 0x14171d;
export const BLUE = 0x1f5fd0;
export const GREEN = 0x16803c;
export const AMBER = 0xf5b638;
export const RED = 0xc62828;
export const VIOLET = 0x6b46c1;
