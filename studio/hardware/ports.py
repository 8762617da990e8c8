"""Names for serial ports: a path, a URL, or USB ids, which outlast a change of path."""

import re
from collections.abc import Callable, Iterable

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from studio.common.errors import Refused, quoted

PortLister = Callable[[], Iterable[ListPortInfo]]

_USB = re.compile(r"usb:([0-9a-f]{4}):([0-9a-f]{4})(?::(.+))?", re.IGNORECASE)


def read_device_url(typed: object) -> str:
    url = str(typed).strip()
    scheme, is_url, rest = url.partition("://")
    if is_url:
        valid = scheme.lower() in ("socket", "rfc2217") and rest.partition("?")[0].rpartition(":")[2].isdigit()
    else:
        valid = bool(_USB.fullmatch(url) if url.lower().startswith("usb:") else url)
    if not valid:
        raise Refused(
            f"{quoted(typed)} is not a device. Give a port such as /dev/ttyACM0 or COM3, "
            "USB ids such as usb:2341:0043, socket://HOST:PORT or rfc2217://HOST:PORT."
        )
    return url


def ports_for(url: str, attached: PortLister = list_ports.comports) -> list[str]:
    """Every port that `url` could mean. Cheap adapters have no serial number, so there may be several."""
    if not (usb := _USB.fullmatch(url)):
        return [url]
    ids, number = (int(usb[1], 16), int(usb[2], 16)), usb[3]
    alike = (port for port in attached() if (port.vid, port.pid) == ids)
    return sorted(port.device for port in alike if not number or (port.serial_number or "").lower() == number.lower())
