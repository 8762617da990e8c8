"""A theme's moving art: backdrops, stings and pictures. Each is a *video*, whether a movie or numbered pictures.

`finding` finds them when a theme is read. A draw list asks for one numbered frame of a video, and `playback` supplies
it: a render waits for it, and a live picture takes it from a `Decoder`, which works ahead on its own thread.
A video that is too heavy for that is converted once to a light copy, which is also what the browser source plays.
"""
