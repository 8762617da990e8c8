"""The one thread that owns the show. It takes commands from a queue, refuses or saves each, and then publishes it."""
