"""Makes spreadsheets for the tests, and reads them."""

import zipfile
from pathlib import Path

import openpyxl

from studio.rundown.reading import Choices, read_rundown

FILES = Path(__file__).parent / "files"
HEADINGS = ["Episode", "Game", "Contestant", "Hometown"]
ANN = [101, "chest", "Ann Example", "Erie"]
CY = [103, "boardwalk", "Cy Example", "Waco"]


def save_workbook(folder, *rows, change=lambda sheet: None, **other_sheets):
    book = openpyxl.Workbook()
    book.active.title = "Monday"
    for name, sheet_rows in {"Monday": rows, **other_sheets}.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in sheet_rows:
            sheet.append(row)
    change(book["Monday"])
    book.save(folder / "day.xlsx")
    return folder / "day.xlsx"


def save_csv(folder, text, encoding="utf-8"):
    (folder / "day.csv").write_bytes(text.encode(encoding))
    return folder / "day.csv"


def rewritten(source, folder, replacements):
    """A copy of a zipped workbook with these changes to its XML, each of which must apply somewhere."""
    copy = folder / f"rewritten{source.suffix}"
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as new:
        parts = {name: old.read(name) for name in old.namelist()}
        for before, after in replacements.items():
            assert any(before.encode() in part for part in parts.values()), before
            parts = {name: part.replace(before.encode(), after.encode()) for name, part in parts.items()}
        for name, part in parts.items():
            new.writestr(name, part)
    return copy


def names_in(path, **choices):
    return [booking.contestant for booking in read_rundown(path, choices=Choices(**choices)).bookings]


def notes_on(path, **choices):
    return "\n".join(read_rundown(path, choices=Choices(**choices)).notes)
