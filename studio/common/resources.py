"""Where the shipped `assets/` and `config/` folders are, in a checkout, an installed wheel or the application."""

from pathlib import Path

_BESIDE = Path(__file__).resolve().parents[2]
_ROOT = _BESIDE / "mmc_studio_data" if (_BESIDE / "mmc_studio_data").is_dir() else _BESIDE

ASSETS = _ROOT / "assets"
CONFIG = _ROOT / "config"
ICON = ASSETS / "icon.svg"
