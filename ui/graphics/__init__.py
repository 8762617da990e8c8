"""The on-air picture.

A `Playhead` turns a state and a time into a `Moment`. The `scenes` turn a moment into a draw list, and the `engine`
turns a draw list into pixels. `Renderer` joins those steps. `Player` runs them live, and `Clip` lays them out in time
for the preview and for files.
"""
