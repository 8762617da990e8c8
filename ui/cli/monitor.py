"""`studio monitor`: a running console's OSC, in and out."""

import contextlib
import json
import queue
import socket
import time

import click

from studio.common.errors import Refused
from studio.common.text import to_json
from studio.osc import addresses
from studio.osc.transport.network import CONSOLE_ADDRESS, Address, Peer
from studio.osc.transport.packets import Message, build
from studio.osc.transport.port import port_to_reach
from ui.cli import options, qt

_RENEW_SECONDS = 1.0
_SILENT_SECONDS = 3.0


@click.command()
@click.option(
    "--console", type=options.ADDRESS, default=CONSOLE_ADDRESS, show_default=True, help="Its --listen address."
)
@click.option("--all", "repeats", is_flag=True, help="Also show repeated states and feedback, acks and pings.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each message.")
def monitor(console: Address, repeats: bool, as_json: bool) -> None:
    """Show a console's OSC as it goes in and out, with the reason for each refusal. Ctrl-C ends it."""
    try:
        peer = Peer(socket.gethostbyname(console.host), console.port)
    except (OSError, UnicodeError):
        raise Refused(f"There is no machine called {console.host}. Check the console's address.") from None
    heard: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
    qt.on_stop_signal(lambda: heard.put(None))
    with contextlib.closing(port_to_reach([peer.host])) as port:
        port.start(lambda message, sender: heard.put(message) if sender == peer and message.arguments else None)
        began, asked_at, answered = time.monotonic(), -_RENEW_SECONDS, False
        while True:
            if (now := time.monotonic()) - asked_at >= _RENEW_SECONDS:
                asked_at = now
                port.send(build(addresses.MONITOR, *["all"] * repeats), peer)
            if not answered and now - began > _SILENT_SECONDS:
                raise Refused(f"No console answers on {console}. Start one, or give its address with --console.")
            with contextlib.suppress(queue.Empty):
                if (message := heard.get(timeout=_RENEW_SECONDS)) is None:
                    return
                _show(message, as_json, f"Watching the console on {console}" * (not answered))
                answered = True


def _show(message: Message, as_json: bool, greeting: str) -> None:
    if greeting:
        click.echo(greeting, err=True)
    with contextlib.suppress(ValueError, KeyError, TypeError):
        body = json.loads(str(message.arguments[0]))
        if message.address == addresses.REPLY and body["status"] != "ok":
            raise Refused(body["error"])
        if message.address == addresses.TRAFFIC:
            line = f"{body['at']} {body['way']:<3} {body['peer']:<21} {body['message']}"
            refusal = body["refusal"] and click.style(f"\n{'':17}{body['refusal']}", fg="yellow")
            click.echo(to_json(body) if as_json else line + refusal)
