"""Writes stills, contact sheets, PNG sequences, clips and their sound.

No frame clock is involved. A picture depends only on the state and the time, so each frame is simply rendered for
its own time, however long that takes.
"""
