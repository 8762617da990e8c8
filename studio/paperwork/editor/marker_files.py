"""Writes markers in the forms that DaVinci Resolve, Avid Media Composer and Premiere Pro import."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from studio.common.text import one_line
from studio.common.timecode import DEFAULT_RATE, RATES, frames_in_day
from studio.paperwork.editor.markers import Kind, Timeline


class _Colour(NamedTuple):
    resolve: str
    avid: str  # one of the eight that every version has
    premiere: int  # Premiere's own swatch, packed as alpha, blue, green and red


_COLOURS = {
    Kind.GAME: _Colour("Green", "green", 0xFF378671),
    Kind.BEAT: _Colour("Blue", "blue", 0xFFFC8D42),
    Kind.UNCOUNTED_BEAT: _Colour("Cyan", "cyan", 0xFFD6F419),
    Kind.RULING: _Colour("Red", "red", 0xFF362CD2),
    Kind.PICK_UP: _Colour("Purple", "magenta", 0xFFB18BAF),
    Kind.NOTE: _Colour("Yellow", "yellow", 0xFF2BA1D0),
    Kind.INCIDENT: _Colour("Cream", "white", 0xFFFFFFFF),
}
_AVID_USER = "mmc-studio"
_NOT_IN_XML = dict.fromkeys([0xFFFE, 0xFFFF])
_SECONDS_AFTER_THE_LAST_MARKER = 10


def marker_files(timelines: Sequence[Timeline]) -> Iterator[tuple[str, str]]:
    """Yields the name and the text of each marker file.

    The XML has a sequence for each timeline. The other two forms cannot keep timelines apart, so where there are
    several, each is also written alone.
    """
    yield "markers.edl", _resolve_edl(timelines)
    yield "markers-avid.txt", _avid_list(timelines)
    yield "markers.xml", _premiere_xml(timelines)
    if len(timelines) > 1:
        for number, timeline in enumerate(timelines, 1):
            name = f"markers-by-timeline/{number:02}-{timeline.day}"
            yield f"{name}.edl", _resolve_edl([timeline])
            yield f"{name}-avid.txt", _avid_list([timeline])


def _plain(text: str) -> str:
    """Tidies text into one line, with no tab, line break or other control character."""
    return one_line(text.translate(_NOT_IN_XML), "A marker", sys.maxsize)


def _is_drop_frame(timeline: Timeline) -> bool:
    return ";" in timeline.label(0)


def _resolve_edl(timelines: Sequence[Timeline]) -> str:
    """Writes a CMX 3600 event of one frame for each marker, followed by the line that Resolve itself exports.

    That line starts with the comment, which never starts with a digit: it would be taken for another event.
    """
    lines = ["TITLE: Markers"]
    event = 0
    for timeline in timelines:
        lines += ["FCM: DROP FRAME" if _is_drop_frame(timeline) else "FCM: NON-DROP FRAME", ""]
        for marker in timeline.markers:
            event += 1
            start = timeline.label(marker.frame)
            ends_at_midnight = (marker.frame + 1) % frames_in_day(timeline.rate) == 0
            end = start if ends_at_midnight else timeline.label(marker.frame + 1)  # An end may not precede its start.
            name, comment = (_plain(text).replace("|", "/") for text in (marker.name, marker.comment))
            lines += [
                f"{event:03}  001      V     C        {start} {end} {start} {end}",
                f"{comment} |C:ResolveColor{_COLOURS[marker.kind].resolve} |M:{name} |D:1",
                "",
            ]
    return "".join(f"{line}\r\n" for line in lines)


def _avid_list(timelines: Sequence[Timeline]) -> str:
    """Writes Avid's list of markers. The columns are user, timecode, track, colour, comment and length in frames."""
    rows = []
    for timeline in timelines:
        for marker in timeline.markers:
            comment = _plain(f"{marker.name} ({marker.comment})")
            rows.append((_AVID_USER, timeline.label(marker.frame), "V1", _COLOURS[marker.kind].avid, comment, "1"))
    return "".join("\t".join(row) + "\n" for row in rows)


def _premiere_xml(timelines: Sequence[Timeline]) -> str:
    """Writes Final Cut Pro 7's XML for Premiere, with empty sequences that carry the markers."""
    root = ElementTree.Element("xmeml", version="4")
    for number, timeline in enumerate(timelines or [Timeline("", DEFAULT_RATE)], 1):
        name = f"Markers {timeline.day}".strip() + (f", timeline {number}" if len(timelines) > 1 else "")
        _fill_sequence(ElementTree.SubElement(root, "sequence", id=f"sequence-{number}"), name, timeline)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xmeml>\n{ElementTree.tostring(root, "unicode")}\n'


def _fill_sequence(sequence: ElementTree.Element, name: str, timeline: Timeline) -> None:
    """Fills a sequence with a timeline's markers. It starts on the first, and places count frames from there."""
    frames = [marker.frame for marker in timeline.markers] or [0]
    start = frames[0]
    duration = frames[-1] - start + _SECONDS_AFTER_THE_LAST_MARKER * round(RATES[timeline.rate])
    _add_texts(sequence, {"name": name, "duration": duration})
    _add_rate(sequence, timeline.rate)
    timecode = ElementTree.SubElement(sequence, "timecode")
    _add_rate(timecode, timeline.rate)
    _add_texts(
        timecode,
        {
            "string": timeline.label(start),
            "frame": start % frames_in_day(timeline.rate),
            "displayformat": "DF" if _is_drop_frame(timeline) else "NDF",
        },
    )
    video = ElementTree.SubElement(ElementTree.SubElement(sequence, "media"), "video")
    picture = ElementTree.SubElement(ElementTree.SubElement(video, "format"), "samplecharacteristics")
    _add_rate(picture, timeline.rate)
    _add_texts(picture, {"width": 1920, "height": 1080, "pixelaspectratio": "square"})
    ElementTree.SubElement(video, "track")
    for marker in timeline.markers:
        _add_texts(
            ElementTree.SubElement(sequence, "marker"),
            {
                "name": _plain(marker.name),
                "comment": _plain(marker.comment),
                "in": marker.frame - start,
                "out": -1,  # A point, and not a range.
                "pproColor": _COLOURS[marker.kind].premiere,
            },
        )


def _add_rate(parent: ElementTree.Element, rate: str) -> None:
    is_ntsc = RATES[rate].denominator != 1
    texts = {"timebase": round(RATES[rate]), "ntsc": "TRUE" if is_ntsc else "FALSE"}
    _add_texts(ElementTree.SubElement(parent, "rate"), texts)


def _add_texts(parent: ElementTree.Element, texts: Mapping[str, object]) -> None:
    for tag, text in texts.items():
        ElementTree.SubElement(parent, tag).text = str(text)
