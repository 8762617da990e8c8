"""Names for serial ports: a path, a URL, or USB ids, which stay the same when the path changes."""

import re
from collections.abc import Callable, Iterable

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from studio.common.errors import Refused, quoted

PortLister = Callable[[], Iterable[ListPortInfo]]

_USB = re.compile(r"usb:(?P<vendor>[0-9a-f]{4}):(?P<product>[0-9a-f]{4})(?::(?P<serial>.+))?", re.IGNORECASE)


def _is_device_url(url: str) -> bool:
    if "://" in url:
        scheme, _, rest = url.partition("://")
        host_and_port = rest.partition("?")[0]
        port = host_and_port.rpartition(":")[2]
        return scheme.lower() in ("socket", "rfc2217") and port.isdigit()
    if url.lower().startswith("usb:"):
        return _USB.fullmatch(url) is not None
    return url != ""


def read_device_url(typed: object) -> str:
    url = str(typed).strip()
    if not _is_device_url(url):
        raise Refused(
            f"{quoted(typed)} is not a device. Give a port such as /dev/ttyACM0 or COM3, "
            "USB ids such as usb:2341:0043, socket://HOST:PORT or rfc2217://HOST:PORT."
        )
    return url


def ports_for(url: str, attached: PortLister = list_ports.comports) -> list[str]:
    """Lists every port that `url` could mean. Cheap adapters have no serial number, so there may be several."""
    usb = _USB.fullmatch(url)
    if not usb:
        return [url]
    ids = (int(usb["vendor"], 16), int(usb["product"], 16))
    ports = [port for port in attached() if (port.vid, port.pid) == ids]
    if usb["serial"]:
        ports = [port for port in ports if (port.serial_number or "").lower() == usb["serial"].lower()]
    return sorted(port.device for port in ports)


def ports_present(attached: PortLister = list_ports.comports) -> dict[str, str]:
    """Describes each serial port, by the name to use for it. That is its USB ids if no other port has the same."""
    ports = {}
    for port in sorted(attached()):
        by_ids = ""
        if port.vid is not None and port.pid is not None:
            by_ids = f"usb:{port.vid:04x}:{port.pid:04x}" + (f":{port.serial_number}" if port.serial_number else "")
        is_unique = by_ids and len(ports_for(by_ids, attached)) == 1
        ports[by_ids if is_unique else port.device] = f"{port.device}: {port.description}"
    return ports
