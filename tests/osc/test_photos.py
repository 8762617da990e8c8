"""A real console sends photos to real followers, over sockets."""

import json
import random

import pytest

from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.common.files.stored_photos import MAX_PHOTO_BYTES, load_photo, photo_id_of, photos_folder
from studio.failover.spare.spare_console import SpareConsole
from studio.osc.board.follower import StateFollower, StateHeader
from studio.osc.board.photo_receiver import PhotoReceiver
from studio.osc.photo_chunks import chunks_of
from studio.osc.transport.port import Port
from studio.rundown.photo_encoding import encode_photo
from studio.settings.show_settings import OscSettings, Settings
from studio.show.booking import Booking
from studio.show.cards import ShowGraphic
from studio.show.commands import LoadNextGame, Press, Take, UseRundown
from studio.show.for_operator.alternates import Contestant
from studio.show.rulings import Award
from tests.photo_files import import_with_photos, noise
from tests.support import ANY_PORT, Peer, played, until
from ui.graphics.art.photos import MAX_PHOTOS, PhotoLibrary


class StateWithPhoto(StateHeader):
    photo: str = ""


class LossyPort(Port):
    """It loses a share of the chunks that reach it."""

    loss = 0.0

    def start(self, on_message):
        chance = random.Random(1)
        super().start(
            lambda message, peer: (
                (message.address == "/studio/photo" and chance.random() < self.loss) or on_message(message, peer)
            )
        )


class PhotoBoard:
    def __init__(self, address=ANY_PORT, loss=0.0):
        self.port, self.library, self.photos_shown = LossyPort(address), PhotoLibrary(), []
        self.port.loss = loss
        self.close = self.port.close
        StateFollower(
            self.port,
            "Wall",
            lambda view: StateWithPhoto.model_validate(self.library.without_those_lacking(view)),
            lambda state: self.photos_shown.append(state.photo),
            photos=PhotoReceiver(self.library),
        ).start()


def settings(*send, mirror=None):
    return Settings(mirror=mirror, osc=OscSettings(listen=ANY_PORT, send=send))


@pytest.fixture
def photos(tmp_path):
    return import_with_photos(tmp_path / "office", tmp_path / "show", noise(), noise(100, 2), noise(100, 3)).photos


def test_a_photo_survives_loss_and_a_restart_and_changes_the_state_when_it_comes(tmp_path, photos, closing):
    first, second, third = photos
    board = PhotoBoard(loss=0.2)
    show = closing(RunningShow(tmp_path / "show", settings(board.port.address), live=False))
    until(lambda: first in board.library)  # before it is needed
    board.close()

    show.submit(Press.NEXT).result()
    board = closing(PhotoBoard(board.port.address))
    until(lambda: second in board.library and len(board.photos_shown) == 2)
    assert (board.photos_shown, third in board.library) == (["", first], False)
    lines = [item.as_json()["message"] for item in show.sender.traffic.after(0, repeats=True)]
    assert {line.split()[-1] for line in lines if line.startswith("/studio/photo")} == {"(hidden)"}


def test_only_a_board_in_the_settings_that_asks_and_shows_this_show_gets_photos(tmp_path, photos, closing):
    peers = subscriber, old_board, busy_board, board = [closing(Peer()) for _ in range(4)]
    show = closing(RunningShow(tmp_path / "show", settings(*(peer.address for peer in peers[1:])), live=False))
    subscriber.ask(show.address, "/studio/subscribe")
    ack = {"name": "Wall", "show": show.snapshot.view["show"], "epoch": 1, "seq": 0}
    asks = {"photos": []}
    for peer, fields in ((subscriber, asks), (old_board, {}), (busy_board, asks | {"show": "another"})):
        peer.send(show.address, "/studio/ack", json.dumps(ack | fields))

    def has_had_a_chunk(peer):
        return any(heard[0] == "/studio/photo" for heard in peer.waiting())

    for _ in range(2):  # By the second answer, every ack before the first has been dealt with.
        board.waiting()
        board.send(show.address, "/studio/ack", json.dumps(ack | asks))
        until(lambda: has_had_a_chunk(board))
    assert not any(map(has_had_a_chunk, peers[:3]))


def test_a_board_takes_only_a_true_photo_from_its_own_console(photos, peer, closing):
    board, stranger = closing(PhotoBoard()), closing(Peer())
    address = board.port.address
    photo_id, jpeg = list(photos.items())[1]
    chunks = chunks_of(photo_id, jpeg)
    peer.show(address, played("boardwalk"))
    for chunk in chunks:
        stranger.send(address, chunk.packet())
    for chunk in chunks_of(photo_id, jpeg[:-1] + b"x"):
        peer.send(address, chunk.packet())
    for arguments in ((photo_id, 0, 10**6, ""), (photo_id, 2, 2, ""), (photo_id, 0, 2, "?"), (photo_id,)):
        peer.send(address, "/studio/photo", *arguments)
    assert (peer.show(address, played("boardwalk"))["photos"], board.port.malformed_count) == ([], 4)
    for chunk in reversed(chunks):
        peer.send(address, chunk.packet())
    assert peer.show(address, played("boardwalk"))["photos"] == [photo_id]


def test_every_chunk_fits_one_datagram():
    assert max(len(chunk.packet()) for chunk in chunks_of("0" * 12, bytes(MAX_PHOTO_BYTES))) <= 1400


def test_a_full_library_keeps_the_photo_that_is_on_air(tmp_path, photos):
    library = PhotoLibrary()
    jpeg = encode_photo((tmp_path / "office/1.png").read_bytes())
    library.add(jpeg)
    view = {"photo": "0" * 12, "name_card": {"photo": photo_id_of(jpeg)}}
    for count in range(1, MAX_PHOTOS + 5):
        library.add(jpeg + bytes(count))
        assert library.without_those_lacking(view) == view | {"photo": ""}
    assert len(library.latest_ids(1000)) == MAX_PHOTOS


def test_a_damaged_photo_is_reported_until_the_rundown_is_imported_again(tmp_path, photos, closing):
    (photos_folder(tmp_path / "show") / f"{next(iter(photos))}.jpg").write_bytes(b"damaged")
    show = closing(RunningShow(tmp_path / "show", settings(), live=False))
    until(lambda: "Photos" in [row.name for row in show.health()])
    import_with_photos(tmp_path / "office", tmp_path / "show", noise())
    until(lambda: "Photos" not in [row.name for row in show.health()])


def test_the_spare_takes_over_with_the_recap_on_air_and_sends_the_next_photo(tmp_path, photos, closing):
    board, mirror = closing(PhotoBoard()), tmp_path / "mirror"
    with RunningShow(tmp_path / "show", settings(mirror=mirror), live=True) as main:
        for command in (Press.NEXT, Award(500), ShowGraphic("recap")):
            main.submit(command).result()
        spare = closing(SpareConsole(tmp_path / "spare", settings(), mirror))
        until(lambda: all(load_photo(photos_folder(spare.folder), photo_id) for photo_id in photos))
        until(lambda: spare.view.get("recap") == main.snapshot.view["recap"])
        main.submit(UseRundown(main.snapshot.rundown[:2])).result()
    assert {path.stem for path in (tmp_path / "mirror.photos").iterdir()} == set(list(photos)[:2])
    take_over = spare.close_for_take_over()
    show = closing(RunningShow(spare.folder, settings(board.port.address), live=True, take_over=take_over))
    assert show.snapshot.view["recap"]["total"] == 500
    until(lambda: list(photos)[1] in board.library)


def test_a_walk_ons_photo_is_in_no_rundown_and_reaches_the_boards_and_the_spare(tmp_path, closing):
    board, mirror = closing(PhotoBoard()), tmp_path / "mirror"
    main = closing(RunningShow(tmp_path / "show", settings(board.port.address, mirror=mirror), live=True))
    spare = closing(SpareConsole(tmp_path / "spare", settings(), mirror))
    editor = Services(main).rundown_editor().contestants
    walk_on = Booking(game="boardwalk", contestant="Sam Example")
    for seed, command in enumerate((LoadNextGame(walk_on), Take())):
        main.submit(command).result()
        noise(100, seed).save(tmp_path / f"{seed}.png")
        photo_id = editor.read_new_photo(tmp_path / f"{seed}.png").result()
        editor.change_photo(Contestant(walk_on), photo_id).result()
        until(lambda photo_id=photo_id: photo_id in board.library)
    until(lambda: board.photos_shown[-1] == photo_id and load_photo(photos_folder(spare.folder), photo_id))
