"""The keys that seal a loading and open it again."""

import base64
import hashlib
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.user_files import read_bytes
from studio.common.files.user_folders import user_folder
from studio.games.interface import Loading
from studio.sealing.seals import Seal, digest_of, salted_text

KIT_SUFFIX = ".spare-kit"  # of the file that carries the keys to a spare
_HEADING = "# mmc-studio keys, format 1. Whoever holds this file and the journal can see inside the chests."
_KEY = re.compile(r"^\s*([\w-]{43}=)\s*$", re.MULTILINE | re.ASCII)
_MAX_KEY_FILE = 64 * 1024


def fingerprint(key: str) -> str:
    """Gives a short name for a key, which is safe to show. Two machines compare these."""
    return hashlib.sha256(key.encode()).hexdigest()[:8]


class SealKeys:
    """This machine's keys. They are kept outside any show folder, so that a copy of one gives nothing away."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_folder("config") / "keys.txt"

    def held(self) -> list[str]:
        """Lists every key, with the one that seals first. The file is read afresh, so that an import works at once."""
        return _read_keys(self.path) if self.path.exists() else []

    def own(self) -> str:
        """Gives the key that seals. It is made when it is first needed."""
        keys = self.held()
        if not keys:
            keys = self._change(lambda held: held or [Fernet.generate_key().decode()])
        return keys[0]

    def export(self, path: Path) -> None:
        self.own()
        if path.exists() and not _keys_in(read_bytes(path, _MAX_KEY_FILE)):
            raise Refused(f"{path} is another file. Give a new name.")
        self._save(path, self.held())

    def adopt(self, path: Path) -> None:
        self.adopt_keys(_read_keys(path))

    def adopt_keys(self, keys: Sequence[str]) -> None:
        """Adds another machine's keys, and seals with its key from now on.

        Earlier ones are kept, to open what they sealed.
        """
        self._change(lambda held: [*keys, *held])

    def seal(self, loading: Loading) -> Seal:
        text = salted_text(loading)
        return Seal(digest_of(text), Fernet(self.own()).encrypt(text.encode()).decode())

    def decrypt(self, seal: Seal) -> str:
        for key in self.held():
            try:
                return Fernet(key).decrypt(seal.box).decode()
            except InvalidToken:
                continue
        raise Refused(
            "The chests were sealed with a key that this machine lacks. Bring it with a spare's kit or "
            "`studio key --import`, or have the producer rule a fresh draw."
        )

    def _change(self, change: Callable[[list[str]], list[str]]) -> list[str]:
        """Changes the key file under a lock. Otherwise two programs could each make a first key, and one be lost."""
        try:
            with FileLock(self.path.with_suffix(".lock")):
                keys = change(self.held())
                self._save(self.path, keys)
        except OSError as error:
            raise Refused(f"{self.path} cannot be saved: {error.strerror}. Check its folder's permissions.") from None
        return keys

    @staticmethod
    def _save(path: Path, keys: Sequence[str]) -> None:
        save_text(path, "\n".join([_HEADING, *dict.fromkeys(keys), ""]), 0o600)


class RehearsalKeys(SealKeys):
    """A key that is no secret, so that a rehearsal needs no set-up and never handles the real one."""

    def held(self) -> list[str]:
        return [base64.urlsafe_b64encode(bytes(32)).decode()]


def holds_keys(path: Path) -> bool:
    """Says whether this is a file of keys, from any machine and under any name."""
    return path.stat().st_size <= _MAX_KEY_FILE and bool(_keys_in(path.read_bytes()))


def keys_for(live: bool) -> SealKeys:
    return SealKeys() if live else RehearsalKeys()


def _keys_in(raw: bytes) -> list[str]:
    """Finds the keys in a file's bytes, whatever kind of file it is.

    A key is ASCII, so it is the same in every encoding once the zero bytes are gone.
    """
    text = raw.replace(b"\0", b"").decode("ascii", errors="ignore")
    return _KEY.findall(text.replace("\r", "\n"))


def _read_keys(path: Path) -> list[str]:
    keys = _keys_in(read_bytes(path, _MAX_KEY_FILE))
    if not keys:
        raise Refused(f"{path} holds no key. Use a file that `studio key --export` wrote.")
    return keys
