"""Paints a board's windows with OpenGL. A board that paints on the CPU never imports this package.

What to paint is decided by the same `Plan.paint` as on the CPU. `canvas.py` runs it on a framebuffer, and each window's
`view.py` shows a feed of that framebuffer. `painter.py` ties them to a board, and hands it back to the CPU on a fault.
"""
