"""An xlsx or ods file is a zip file of XML parts. This reads them one element at a time, within a limit."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from studio.common.errors import Refused

_MAX_UNPACKED_MB = 50


class ZippedXml:
    def __init__(self, raw: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(raw))
        self._parts = {part.filename.replace("\\", "/").casefold(): part for part in self._zip.infolist()}
        self._unpacked_bytes = 0

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._parts

    def elements(self, name: str) -> Iterator[Element]:
        """Yields each element of a part as it ends, with no namespace in its tag.

        Strict and ordinary xlsx differ in their namespaces, and in little else. Clear an element that is large once it
        has been used.
        """
        part = self._parts[name.casefold()]
        self._unpacked_bytes += part.file_size
        if self._unpacked_bytes > _MAX_UNPACKED_MB * 1024 * 1024:
            raise Refused(f"it is over the limit of {_MAX_UNPACKED_MB} MB once unpacked")
        with self._zip.open(part) as stream:
            for _, element in ElementTree.iterparse(stream):
                element.tag = element.tag.rpartition("}")[2]
                yield element


def attribute(element: Element, name: str, default: str = "") -> str:
    """Gives the attribute of that name, in whichever namespace it is."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), default)
