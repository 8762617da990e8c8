"""Where this user's own files are kept, outside any show.

Each folder is in the system's usual place, unless an environment variable such as MMC_STUDIO_CONFIG_FOLDER names
another. The variables work alike on every system, and our child processes inherit them.
"""

import os
from pathlib import Path
from typing import Literal

import platformdirs

Kind = Literal["config", "data", "cache", "lock", "log"]

_USUAL_PLACES = {
    "config": platformdirs.user_config_path,  # the keys and the list of recent shows
    "data": platformdirs.user_data_path,  # the show that is used when none is named
    "cache": platformdirs.user_cache_path,  # drawn art and converted videos
    "lock": platformdirs.user_cache_path,  # the file that lets only one board play sound
    "log": platformdirs.user_log_path,  # Qt's messages
}


def variable_for(kind: Kind) -> str:
    return f"MMC_STUDIO_{kind.upper()}_FOLDER"


def user_folder(kind: Kind) -> Path:
    """Gives the path of this user's folder of that kind. It may not exist yet."""
    chosen = os.environ.get(variable_for(kind))
    if not chosen:
        return _USUAL_PLACES[kind]("mmc-studio")
    return Path.home() / chosen  # A relative path starts at home, since a board runs in its show's folder.
