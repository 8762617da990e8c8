"""The markers are read back by pycmx, by OpenTimelineIO, and for Avid's list by the csv module."""

import csv
import io
import sys
from typing import NamedTuple

import pycmx
import pytest

from studio.common.timecode import RATES, JamSync
from studio.paperwork.editor.marker_files import marker_files
from studio.paperwork.editor.markers import Kind, Marker, Timeline, timelines_of
from studio.show.asides import Incident, Note, NoteWords
from studio.show.commands import Press, Propose, Take
from studio.show.console_commands import EndPickUp, PickUp, SetClock
from studio.show.rulings import ThrowOut, Undo
from tests.taping import Taping

if sys.version_info >= (3, 15):
    pytest.skip("needs OpenTimelineIO, which cannot be installed on Python 3.15", allow_module_level=True)
import opentimelineio as otio


class Read(NamedTuple):
    timecode: str
    colour: str
    text: str


def files_of(taping):
    ledger = taping.ledger()
    return dict(marker_files(timelines_of(ledger.lines, ledger.games)))


def label_of(time, drop_frame):
    """OpenTimelineIO ends a non-drop day after 24 real hours, which is too soon, unless the rate is a whole one."""
    rate = time.rate if drop_frame else round(time.rate)
    return otio.opentime.RationalTime(round(time.value), rate).to_timecode(rate, drop_frame)


def read_edl(text, rate="29.97"):
    edits = [edit for event in pycmx.parse_cmx3600(io.StringIO(text, newline=None)).events for edit in event.edits]
    edl = otio.adapters.read_from_string(text, "cmx_3600", rate=float(RATES[rate]), ignore_timecode_mismatch=True)
    markers = []
    for edit, clip in zip(edits, edl.find_clips(), strict=True):
        (line,) = (line for line in clip.metadata["cmx_3600"]["comments"] if not line.startswith("FCM: "))
        _, colour, name, duration = line.split("|")
        assert duration == "D:1"
        assert label_of(clip.source_range.start_time, ";" in edit.record_in) == edit.record_in
        markers.append(Read(edit.record_in, colour.removeprefix("C:ResolveColor").strip(), name[2:].strip()))
    return markers


def read_avid(text):
    rows = list(csv.reader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    assert all((len(row), row[2], row[5]) == (6, "V1", "1") for row in rows)
    return [Read(row[1], row[3], row[4]) for row in rows]


def read_xml(text, drop_frame=True):
    timeline = otio.adapters.read_from_string(text, "fcp_xml")
    start = timeline.global_start_time
    return [
        Read(
            label_of(start + marker.marked_range.start_time, drop_frame),
            marker.metadata["fcp_xml"]["pproColor"],
            marker.name,
        )
        for marker in timeline.tracks.markers
    ]


def test_each_kind_has_its_colour(tmp_path, closing):
    taping = closing(Taping(tmp_path, rate="29.97"))
    taping.start("boardwalk", "Zoë Example", "101")
    taping.do(Propose(1), Take())
    taping.do(Undo(by="Pat", why="Cocked die"), Note(), Incident("A lamp blew"), NoteWords("Good reaction"))
    taping.play("6")
    taping.do(PickUp(taping.view["seq"], "Pat", "Soft focus"), EndPickUp())
    taping.play("5 stop")
    files = files_of(taping)
    resolve, avid, premiere = (
        read_edl(files["markers.edl"]),
        read_avid(files["markers-avid.txt"]),
        read_xml(files["markers.xml"]),
    )
    assert " ".join(marker.colour for marker in resolve) == (
        "Green Cyan Red Yellow Cream Blue Blue Purple Purple Blue Blue Green"
    )
    assert resolve[0] == ("10:00:00;01", "Green", "Game 1 in: Zoë Example, Advance to Boardwalk, episode 101")
    assert resolve[-1].text == "Stopped with $17,000 + Game 1 out"
    assert resolve[3].text == "Note: Good reaction"
    assert avid[2].text.endswith("ruled by Pat: Cocked die)")
    assert [marker.text for marker in premiere] == [marker.text for marker in resolve]
    colours = {tuple(marker.colour for marker in same) for same in zip(resolve, avid, premiere, strict=True)}
    assert [len(set(of_one_editor)) for of_one_editor in zip(*colours, strict=True)] == [len(Kind)] * 3
    assert len(colours) == len(Kind)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("house_clock", ["10:00:55:07", "23:59:55:07"])
def test_every_marker_is_at_its_entrys_timecode_over_a_minute_and_over_midnight(tmp_path, closing, rate, house_clock):
    taping = closing(Taping(tmp_path, rate=rate))
    taping.do(SetClock(JamSync(taping.wall, house_clock)))
    taping.start("boardwalk", "Alex Example")
    taping.play("6 5 stop")
    logged = [line.timecode for line in taping.ledger().lines if line.kind in ("start", "take")]
    assert logged[0][:5] != logged[-1][:5]
    drop_frame = rate in ("29.97", "59.94")
    files = files_of(taping)
    assert len(files) == 3
    assert ("FCM: DROP FRAME" in files["markers.edl"]) == drop_frame
    assert [marker.timecode for marker in read_edl(files["markers.edl"], rate)] == logged
    assert [marker.timecode for marker in read_avid(files["markers-avid.txt"])] == logged
    assert [marker.timecode for marker in read_xml(files["markers.xml"], drop_frame)] == logged


def test_the_last_frame_of_the_day_and_more_than_999_markers():
    midnight = 2_589_408
    markers = [Marker(midnight - 600 + index, Kind.BEAT, f"Beat {index}", "Entry 1") for index in range(1002)]
    files = dict(marker_files([Timeline("2026-03-02", "29.97", markers)]))
    resolve = read_edl(files["markers.edl"])
    assert [marker.timecode for marker in resolve[599:601]] == ["23:59:59;29", "00:00:00;00"]
    assert [marker.text for marker in resolve] == [marker.name for marker in markers]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("a\r\n002  001\tb\x0b\x85\u2028c\x00\uffff\ud800", "a 002 001 b c"),
        ("x |C:ResolveColorRed |M:y |D:900", "x |C:ResolveColorRed |M:y |D:900"),
        ('</name>&amp; <![CDATA[ "', '</name>&amp; <![CDATA[ "'),
        ("山田 مرحبا Ελένη 🎲", "山田 مرحبا Ελένη 🎲"),
    ],
)
def test_typed_text_breaks_no_line_and_no_field(typed, kept):
    markers = [Marker(frame, Kind.NOTE, f"Note: {typed}", f"Entry 1: {typed}") for frame in (0, 1)]
    files = {name: text.encode().decode() for name, text in marker_files([Timeline("", "29.97", markers)])}
    assert [marker[1:] for marker in read_edl(files["markers.edl"])] == [
        ("Yellow", f"Note: {kept}".replace("|", "/"))
    ] * 2
    assert [marker.text for marker in read_xml(files["markers.xml"])] == [f"Note: {kept}"] * 2
    assert [marker.text.startswith(f"Note: {kept} (") for marker in read_avid(files["markers-avid.txt"])] == [True] * 2


def test_markers_on_one_frame_are_joined_and_take_the_weightier_colour(tmp_path, closing):
    taping = closing(Taping(tmp_path, rate="29.97"))
    taping.start("boardwalk", "Alex Example")
    taping.do(Note("Sneeze"))
    taping.send(ThrowOut(by="Pat", why="Wrong contestant"), after=0)
    _, joined = read_edl(files_of(taping)["markers.edl"])
    assert joined.colour == "Red"
    assert joined.text.startswith("Note: Sneeze + Ruling: ")
    assert joined.text.endswith(" + Game 1 out (voided)")


def test_another_day_another_rate_or_a_clock_set_back_begins_another_timeline(tmp_path, closing):
    taping = closing(Taping(tmp_path, rate="29.97"))
    taping.do(Note("Monday"))
    taping.wait(24 * 3600)
    taping.do(Note("Tuesday"), SetClock(JamSync(taping.wall, "01:00:00:00")), Note("Set back"))
    taping.settings["timecode_rate"] = "25"
    taping.restart()
    taping.do(Note("At 25"))
    files = files_of(taping)
    notes = [f"Note: {text}" for text in ("Monday", "Tuesday", "Set back", "At 25")]
    alone = [read_edl(text) for name, text in files.items() if "/" in name and name.endswith(".edl")]
    assert [marker.text for (marker,) in alone] == notes
    assert [marker.text for marker in read_edl(files["markers.edl"])] == notes
    sequences = otio.adapters.read_from_string(files["markers.xml"], "fcp_xml")
    assert [[marker.name for marker in sequence.tracks.markers] for sequence in sequences] == [[note] for note in notes]


def test_markers_do_not_depend_on_what_the_unopened_chests_hold(tmp_path, closing, monkeypatch):
    written = []
    for name, order in (("one", list.sort), ("other", _reverse_all_but_one)):
        (tmp_path / name).mkdir()
        taping = closing(Taping(tmp_path / name))
        monkeypatch.setattr(taping.dealer, "_shuffle", order)
        taping.start("chest", "Alex Example")
        taping.play("1 stop")
        taping.do(Press.HOLD, Note("Still sealed"))
        written.append((taping.loading, files_of(taping)))
    (loading, files), (other_loading, other_files) = written
    assert loading != other_loading
    assert files == other_files


def _reverse_all_but_one(values):
    values.sort()
    values[1:] = values[:0:-1]


def test_an_empty_record_has_files_with_no_markers():
    files = dict(marker_files([]))
    assert (
        read_edl(files["markers.edl"]) == read_avid(files["markers-avid.txt"]) == read_xml(files["markers.xml"]) == []
    )
