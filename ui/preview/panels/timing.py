"""The Timing page and the Sound page: how long each animation lasts, what else moves, and how sounds are mixed."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from studio.common.files.toml_editor import Key
from ui.graphics.theme.model import Timings
from ui.preview.controls.fields import DecimalField, Form, TickField, limits_of
from ui.preview.controls.look import icon_button, note, quiet_label
from ui.preview.controls.while_shown import RefreshWhileShown
from ui.preview.editing.open_theme import OpenTheme
from ui.widgets.controls import Button

TIMING_MOMENTS = {
    "title_card": "boardwalk-title",
    "build": "boardwalk-title",
    "out": "boardwalk-out",
    "count": "boardwalk-roll",
    "remove": "boardwalk-remove",
    "climb": "chest-jump",
    "prompt": "boardwalk-continue",
    "spotlight": "chest-spotlight",
    "finale": "boardwalk-win",
}
"""For each timing, a moment of the gallery that shows it."""


class _SettingsPage(Form):
    """A form of single values, each named by its key in theme.toml. Its limits come from the theme's model."""

    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__()
        self._open_theme = open_theme
        RefreshWhileShown(self, open_theme.changed, self.refresh)

    def _read(self, key: Key) -> Any:
        return reduce(getattr, key, self._open_theme.theme.design)

    def _change(self, label: str, key: Key, value: Any) -> None:
        self._open_theme.change(f"change “{label}”", {key: value})

    def add_number(
        self, label: str, key: Key, unit: str, about: str, decimals: int, button: Button | None = None
    ) -> None:
        lowest, highest = limits_of(type(self._read(key[:-1])).model_fields[key[-1]])
        field = DecimalField(
            partial(self._read, key), partial(self._change, label, key), lowest, highest, decimals, unit
        )
        field.setFixedWidth(72)
        self.add_row(label, field, 4, quiet_label(f"{lowest:g} to {highest:g}"), None, *([button] if button else []))
        usual = reduce(getattr, key, self._open_theme.editor.default.design)
        explanation = note(f"{about}. Default: {usual:g}{unit}")
        explanation.setContentsMargins(0, 0, 0, 6)
        self.add_row("", explanation)

    def add_tick(self, label: str, key: Key) -> TickField:
        tick = TickField(label, partial(self._read, key), partial(self._change, label, key))
        self.add_row("", tick)
        return tick


class TimingPage(_SettingsPage):
    def __init__(self, open_theme: OpenTheme, play_moment: Callable[[str], None]) -> None:
        super().__init__(open_theme)
        self.play = {
            name: icon_button("play", "Play a moment that has it", partial(play_moment, moment))
            for name, moment in TIMING_MOMENTS.items()
        }
        self.add_heading("Timings")
        for name, field in Timings.model_fields.items():
            self.add_number(field.title or name, ("timings", name), " s", field.description or "", 2, self.play[name])
        self.add_row("", note("None of these changes when a result shows. That is set for the show, on the console."))
        self.add_heading("Motion")
        self.idle_motion = self.add_tick("Keep the picture moving between beats", ("idle_motion",))
        self.add_number("Confetti", ("finale", "confetti"), "", "How many pieces fall in a win", 0)
        self.add_number("Pulses", ("finale", "pulses_per_second"), " Hz", "Of the light behind a winner's amount", 1)
        self.add_number("Sequences", ("sequence_fps",), " fps", "The rate of a folder of numbered pictures", 2)


class SoundPage(_SettingsPage):
    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__(open_theme)
        self.add_heading("The mix")
        self.add_number("Ducking", ("sound", "duck"), " dB", "How far a bed falls under a cue", 1)
        self.add_number("Peak", ("sound", "peak"), " dB", "A limiter holds the mix under this", 1)
        self.add_tick("Match my sounds to the default's loudness", ("sound", "match_loudness"))
        self.add_heading("Each sound")
        self.add_row("", note("Its file and its level are on the Files tab."))
