"""The gallery's page as a console serves it: its set-up, its row, its guards and its limits."""

import contextlib
import http.client
import json
import os
import signal
import socket
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from studio.app.gallery_page import GalleryPage
from studio.app.role_switcher import RoleSwitcher
from studio.app.service_wiring import Services
from studio.gallery.messages import MAX_VIEWERS, Site
from studio.gallery.serving_process import addresses_for_viewers
from studio.osc.transport.network import Address, read_sender
from studio.settings.items import Item, fields_of, texts_of
from studio.settings.show_settings import load_settings
from studio.show.commands import Start
from studio.web.guarded_server import MAX_CONNECTIONS
from tests.support import PATIENCE, assert_refused, free_address, studio, until

ITEM = Item("web")


class Console:
    def __init__(self, folder):
        (folder / "show.toml").write_text('[osc]\nlisten = "127.0.0.1:0"\nsend = []\n')
        self.roles = RoleSwitcher(load_settings, folder)
        self._page = GalleryPage(lambda address: None)
        self.roles.listen_for_settings(self._page.match_role)
        self._studio = Services(self.roles.role).studio(self.roles)

    def close(self):
        self.roles.close()
        self._page.close()

    def set_up(self, **typed):
        shown = texts_of(ITEM, self.roles.role.settings)
        self._studio.editor.save(ITEM, shown, shown | typed).result(PATIENCE)
        self._studio.editor.apply().result(PATIENCE)

    def serve(self):
        address = free_address()
        self.set_up(web=str(address))
        self.until_row_says(f"http://{address}, 0 watching")
        return address

    def until_row_says(self, detail):
        return until(lambda: (row := self._studio.status.of_items()[ITEM]).detail == detail and row)


@pytest.fixture
def console(tmp_path, closing):
    return closing(Console(tmp_path))


def viewer_of(address, **options):
    return connect(f"ws://{address}/updates", proxy=None, close_timeout=0.1, **options)


def next_view(viewer):
    return until(lambda: json.loads(viewer.recv(PATIENCE)).get("view"))


def status_of(address, path, **headers):
    with contextlib.closing(http.client.HTTPConnection(address.host, address.port, timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def test_it_has_a_form_of_its_own():
    assert [field.key for field in fields_of("web")] == ["web", "web_allow", "web_name"]
    assert "web" not in [field.key for field in fields_of("show")]


def test_it_is_set_up_while_the_show_runs_and_its_row_gives_the_address_and_the_viewers(console):
    show = console.roles.role
    console.until_row_says("off")
    address = console.serve()
    with viewer_of(address) as viewer:
        assert next_view(viewer)["mode"]["text"] == "REHEARSAL"
        assert console.until_row_says(f"http://{address}, 1 watching").light == "good"
        assert console.roles.role is show
        console.roles.open_show(show.folder, live=True).result(PATIENCE)
        until(lambda: next_view(viewer)["mode"]["text"] == "LIVE")


def test_a_port_that_is_taken_is_a_row_until_it_is_free_and_the_page_can_be_switched_off(console):
    address = free_address()
    with socket.create_server((address.host, address.port)):
        console.set_up(web=str(address))
        assert "another program has that port. Give" in console.until_row_says("not served").advice
        console.roles.role.submit(Start("boardwalk")).result(PATIENCE)
    console.until_row_says(f"http://{address}, 0 watching")
    console.set_up(web="")
    console.until_row_says("off")
    socket.create_server((address.host, address.port)).close()


def test_it_serves_only_its_own_files_under_its_own_name_to_its_own_page(console):
    address = console.serve()
    paths = ["/", "/colours.css", "/font-700.ttf", "/index.html", "/../colours.json"]
    assert [status_of(address, path) for path in paths] == [200, 200, 200, 404, 404]
    assert status_of(address, "/", Host="elsewhere.example") == 403
    assert status_of(address, "/rank", Host="elsewhere.example") == 403
    with pytest.raises(InvalidStatus, match="403"):
        viewer_of(address, origin="http://elsewhere.example").__enter__()


def test_one_viewer_too_many_is_told_so_and_the_others_go_on(console):
    address = console.serve()
    with contextlib.ExitStack() as viewers:
        first, *_ = (viewers.enter_context(viewer_of(address)) for _ in range(MAX_VIEWERS))
        with viewer_of(address) as another:
            assert json.loads(another.recv(PATIENCE)) == {"full": MAX_VIEWERS}
        assert console.until_row_says(f"http://{address}, {MAX_VIEWERS} watching").light == "warning"
        console.roles.role.submit(Start("boardwalk", "Alex Example")).result(PATIENCE)
        until(lambda: next_view(first)["game"])


def test_connections_beyond_the_limit_are_cut_and_the_viewers_stay(console):
    address = console.serve()
    with viewer_of(address) as viewer, contextlib.ExitStack() as idle:
        for _ in range(MAX_CONNECTIONS - 1):
            idle.enter_context(socket.create_connection((address.host, address.port), PATIENCE))
        with pytest.raises(ConnectionError):
            status_of(address, "/")
        assert next_view(viewer)["mode"]["text"] == "REHEARSAL"


@pytest.mark.posix("signals")
def test_a_server_that_hangs_delays_no_command_and_one_that_dies_comes_back_with_the_show(console):
    address = console.serve()
    (server,) = (child for child in psutil.Process().children() if "studio.gallery.serving_process" in child.cmdline())
    os.kill(server.pid, signal.SIGSTOP)
    console.roles.role.submit(Start("boardwalk", "Alex Example")).result(PATIENCE)
    server.kill()
    console.until_row_says("not served")
    console.until_row_says(f"http://{address}, 0 watching")
    with viewer_of(address) as viewer:
        assert next_view(viewer)["game"]["name"] == "Alex Example"


def test_serving_beyond_loopback_needs_a_list_of_viewers(tmp_path):
    assert_refused(studio("console", "--headless", "--show", tmp_path, "--web", "0.0.0.0:9390"), "--allow")


def test_the_address_to_type_is_the_one_on_the_viewers_network(monkeypatch):
    cards = {"lo": "127.0.0.1", "unplugged": "198.51.100.9", "office": "192.0.2.5", "studio": "198.51.100.5"}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=host, netmask="255.255.255.0")]
        for name, host in cards.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"unplugged": SimpleNamespace(isup=False)})
    everywhere = Address("0.0.0.0", 9390)
    site = Site(everywhere, (read_sender("198.51.100.77"),), ())
    assert addresses_for_viewers(everywhere, site) == ("198.51.100.5:9390", "192.0.2.5:9390")
