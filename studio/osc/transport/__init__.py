"""OSC packets, and the UDP and TCP sockets that carry them. Nothing here knows about a show."""
