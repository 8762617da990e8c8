"""Writes a change back to show.toml, keeping its comments. A power cut leaves the old file or the new one."""

import os
from collections.abc import Mapping
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from studio.errors import Refused
from studio.hardware.devices import DeviceSettings
from studio.settings import FILE_NAME
from studio.userfiles import MAX_TOML_BYTES, decode, read_bytes


def save_actions(folder: Path, device: DeviceSettings, table: str, actions: Mapping[str, str]) -> None:
    path = folder / FILE_NAME
    try:
        document = tomlkit.parse(decode(read_bytes(path, MAX_TOML_BYTES)) if path.exists() else "")
        devices = document.setdefault("device", tomlkit.aot())
        if not any(str(each.get("url")).strip() == device.url for each in devices):  # it came from a flag
            devices.append({"url": device.url, "driver": device.driver})
        entry = next(each for each in devices if str(each.get("url")).strip() == device.url)
        inline = tomlkit.inline_table()
        inline.update(actions)
        entry.pop(table, None)
        entry[table] = inline
        draft = path.with_name(f"{FILE_NAME}.new")
        with draft.open("w", encoding="utf-8") as file:
            file.write(tomlkit.dumps(document))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, TOMLKitError) as error:
        raise Refused(f"The mapping works for now, but was not saved in {path}: {error}. Add it by hand.") from None
