"""Photos and rundowns as an office would hand them over."""

import random

from PIL import Image

from studio.rundown.importing import import_rundown


def noise(side=240, seed=1):
    """It hardly compresses, so it takes many chunks."""
    return Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side * side))


def rundown_naming(folder, *cells):
    folder.mkdir(exist_ok=True)
    rows = [f"101,boardwalk,Person {chr(65 + place)},Testville,{cell}" for place, cell in enumerate(cells)]
    (folder / "rundown.csv").write_text("\n".join(["Episode,Game,Contestant,Hometown,Photo", *rows]), "utf-8")
    return folder / "rundown.csv"


def import_with_photos(office, show, *photos):
    path = rundown_naming(office, *(f"{number}.png" for number in range(len(photos))))
    for number, photo in enumerate(photos):
        photo.save(office / f"{number}.png")
    return import_rundown(path, show)
