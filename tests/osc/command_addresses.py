"""Every address that the console accepts, with N for a move's number."""

from studio.games.registry import GAMES, move_names
from studio.osc import addresses
from studio.osc.console import routes

COMMAND_ADDRESSES = {
    *routes.TRIGGERS,
    *routes.SETTINGS,
    *(addresses.START + game for game in GAMES),
    *(f"/studio/{move}" for move in move_names()),
    *(f"/studio/{move}/N" for move in move_names()),
    addresses.TAKE_AT,
    addresses.NOTE,
    addresses.SUBSCRIBE,
    addresses.MONITOR,
}
