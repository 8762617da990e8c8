"""The spare's kit: one file that carries the key and the whole set-up to a second machine, under a passphrase."""

import base64
import contextlib
import io
import itertools
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from cryptography.fernet import Fernet, InvalidToken
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.user_files import FORMAT, Format, read_bytes
from studio.failover import shared_setup
from studio.failover.differences import Instead
from studio.failover.shared_themes import folder_on_spare
from studio.sealing.keys import SealKeys
from studio.sealing.officer import SHORTEST_PASSPHRASE, stretch_passphrase
from studio.settings.settings_file import editing, is_show
from studio.settings.show_settings import FILE_NAME, Settings, load_settings
from studio.settings.theme_files import stamp_of_theme
from studio.settings.theme_folders import check_themes_are_there, own_themes, pack_theme, size_of_theme, unpack_theme
from studio.show.booking import Booking

MAX_THEMES_IN_KIT_BYTES = 500 * 2**20  # in all, because a kit is encrypted in memory. The others come by the mirror.
_MAX_KIT_BYTES = 2 * MAX_THEMES_IN_KIT_BYTES


class Kit(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str  # of the show's folder
    mirror: Path
    keys: list[str]
    setup: dict[str, Any] = Field(alias="papers")  # as shared_setup.py packs it. "papers" is its stored key.
    themes: dict[str, bytes]  # by stamp


class _KitFile(BaseModel):
    kit: Literal["mmc-studio"]
    format: Format = FORMAT
    salt: str
    box: str  # the kit, encrypted


def write_kit(path: Path, passphrase: str, folder: Path, settings: Settings, rundown: Sequence[Booking]) -> None:
    if settings.mirror is None:
        raise Refused("A spare needs a mirror to follow. Name one under This show first.")
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise Refused(f"That passphrase is too short. Use {SHORTEST_PASSPHRASE} characters or more.")
    keys = SealKeys()
    keys.own()
    check_themes_are_there(settings, folder)
    themes = own_themes(settings, folder)
    stamps = {name: stamp_of_theme(theme) for name, theme in themes.items()}
    kit = Kit(
        name=folder.resolve().name,
        mirror=(folder / settings.mirror).absolute(),
        keys=keys.held(),
        papers=shared_setup.pack(folder, settings, rundown, stamps, shared_setup.RulesToShare()),
        themes=_pack_those_that_fit({stamps[name]: theme for name, theme in themes.items()}),
    )
    salt = secrets.token_hex(16)
    box = _cipher(passphrase, salt).encrypt(kit.model_dump_json(by_alias=True).encode()).decode()
    save_text(path, _KitFile(kit="mmc-studio", salt=salt, box=box).model_dump_json(), 0o600, make_folder=False)


def open_kit(path: Path, passphrase: str) -> Kit:
    try:
        stored = _KitFile.model_validate_json(read_bytes(path, _MAX_KIT_BYTES))
        return Kit.model_validate_json(_cipher(passphrase, stored.salt).decrypt(stored.box))
    except ValidationError:
        cure = "Choose the file that the main console wrote, and run the same release on both machines."
        raise Refused(f"{path} is not a spare's kit that this release can read. {cure}") from None
    except InvalidToken:
        raise Refused("That is not the kit's passphrase, or the file is damaged. Type it again.") from None


def install_kit(kit: Kit, shows_folder: Path, instead: Instead) -> Path:
    """Sets up the spare's show folder from a kit, takes the kit's keys, and gives that folder.

    It is a new one, unless a kit for this mirror has been opened before.
    """
    mirror = instead.get("mirror", {}).get(str(kit.mirror), str(kit.mirror))
    if not Path(mirror).parent.is_dir():
        raise Refused(f"There is no folder {Path(mirror).parent}. Connect the share, and choose the mirror's file.")
    name = f"{Path(kit.name).name} spare"
    folders = (shows_folder / (f"{name} {number}" if number > 1 else name) for number in itertools.count(1))
    folder = next(folder for folder in folders if not is_show(folder) or _is_spare_for(Path(mirror), folder))
    is_new = not is_show(folder)
    with editing(folder) as data:
        data["mirror"] = mirror
        data["spare"] = {"instead": instead}
    try:
        for stamp, packed in kit.themes.items():
            if not (folder / folder_on_spare(stamp)).exists():
                unpack_theme(io.BytesIO(packed), folder / folder_on_spare(stamp))
        shared_setup.unpack(kit.setup, folder, load_settings(folder))
    except Refused:
        if is_new:
            with contextlib.suppress(OSError):
                (folder / FILE_NAME).unlink()
        raise
    SealKeys().adopt_keys(kit.keys)
    return folder


def _pack_those_that_fit(themes: dict[str, Path]) -> dict[str, bytes]:
    room = MAX_THEMES_IN_KIT_BYTES
    packed = {}
    for stamp, theme in themes.items():
        try:
            if size_of_theme(theme) <= room:
                pack_theme(theme, zipped := io.BytesIO())
                packed[stamp] = zipped.getvalue()
                room -= len(packed[stamp])
        except OSError as error:
            raise Refused(f"The theme {theme} cannot be read: {error}. Check its folder, and try again.") from None
    return packed


def _is_spare_for(mirror: Path, folder: Path) -> bool:
    with contextlib.suppress(Refused):
        settings = load_settings(folder)
        return settings.spare is not None and settings.mirror == mirror
    return False


def _cipher(passphrase: str, salt: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(stretch_passphrase(passphrase, salt)))
