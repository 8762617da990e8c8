"""The browser source: a page that OBS, vMix or CasparCG opens, and that draws the board's frames."""
