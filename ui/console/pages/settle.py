"""Where the producer settles what differs between this record and its other copies. There are no papers until then."""

from collections.abc import Callable
from dataclasses import replace

from studio.common.text import dollars
from studio.show.commands import Submit
from studio.show.doubts import AdoptGame, Doubt, SettleDoubt
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Note, row
from ui.widgets.field import Field
from ui.widgets.row_list import RowList
from ui.widgets.two_press_button import TwoPressButton

_MOVES_SHOWN = 200
_NOTHING = "Nothing is in doubt: no other copy is known to have a game that this record lacks."
_ABOUT_A_GAME = "Two consoles went on from the same entry, and this game differs. Both copies are kept."
_ABOUT_AN_UNFINISHED_GAME = (
    "The other copy left this game unfinished, so it has no prize to count. "
    "To play on from where it stood, set the pieces on the Rulings page."
)
_ABOUT_A_COPY = (
    "If that console still works, start it with the mirror within reach, and this settles itself or shows what "
    "differs. Rule it lost only if it cannot be had. The papers will say so."
)


class SettlePage(Page):
    title = "Settle"
    key = "Ctrl+I"
    only_when_needed = True

    def __init__(self, submit: Submit, doubts: Callable[[], list[Doubt]], producer: str) -> None:
        super().__init__(submit)
        self._read_doubts = doubts
        self._doubts: dict[str, Doubt] | None = None  # by id
        self.rows: RowList[str] = RowList("What", "In this record", "In the other copy", wide=0)
        self.rows.picked.connect(self._show_chosen)
        self.moves: RowList[int] = RowList("As it was played in the other copy")
        self.about = Note(16)
        self.by = Field(in_form=True)
        self.by.setText(producer)
        self.why = Field(in_form=True)
        self.adopt = TwoPressButton("&Count the other copy's", self._adopt, self._describe_adopting)
        self.keep = TwoPressButton("&Keep this record's", self._settle, self._describe_settling)
        self.lost = TwoPressButton("Rule the copy &lost", self._settle, self._describe_settling)
        differences = Panel("In doubt: choose with ↑ and ↓")
        differences.add(self.rows, self.about, tall=self.rows)
        ruling = Panel("The producer rules")
        ruling.add(row(self.by.beside("&Who", 44), self.why.beside("Wh&y", 44)), row(self.adopt, self.keep, self.lost))
        other_copy = Panel("The other copy")
        other_copy.add(self.moves, tall=self.moves)
        self.add_column(62, differences, ruling, tall=differences)
        self.add_column(38, other_copy)

    @property
    def _chosen(self) -> Doubt | None:
        return (self._doubts or {}).get(self.rows.chosen or "")

    def tick(self) -> None:
        doubts = {doubt.id: doubt for doubt in self._read_doubts()}
        if doubts != self._doubts:
            self._doubts = doubts
            self.rows.fill({doubt.id: (doubt.subject, doubt.here, doubt.there) for doubt in doubts.values()})
            if self._chosen is None:
                self.rows.choose(next(iter(doubts), None))
            self._show_chosen()

    def _show_chosen(self) -> None:
        doubt = self._chosen
        self.adopt.setEnabled(bool(doubt and doubt.adopt))
        self.keep.setEnabled(bool(doubt and doubt.moves))
        self.lost.setEnabled(bool(doubt and not doubt.moves))
        self.moves.fill({place: (move,) for place, move in enumerate(doubt.moves[-_MOVES_SHOWN:] if doubt else ())})
        if doubt is None:
            self.about.show_message(_NOTHING)
            self.about.set_colours(style.SAFE_TEXT)
        elif doubt.moves:
            about = _ABOUT_A_GAME if doubt.adopt else _ABOUT_AN_UNFINISHED_GAME
            self.about.show_message(f"{about} The other copy is {doubt.copy}.")
        else:
            self.about.show_message(f"{doubt.sentence} {_ABOUT_A_COPY}")

    def _describe_adopting(self) -> str:
        doubt = self._chosen
        if doubt is None or doubt.adopt is None:
            return _NOTHING
        in_its_place = f" This record's is thrown out ({doubt.here})." if doubt.adopt.replaces else ""
        return f"Pay {dollars(doubt.adopt.prize)}: {doubt.subject} ({doubt.there}).{in_its_place} The graphics clear."

    def _describe_settling(self) -> str:
        doubt = self._chosen
        return f"The papers will say: {doubt.settle.summary}." if doubt and doubt.settle else _NOTHING

    def _adopt(self) -> None:
        if self._chosen and self._chosen.adopt:
            self._rule(self._chosen.adopt)

    def _settle(self) -> None:
        if self._chosen and self._chosen.settle:
            self._rule(self._chosen.settle)

    def _rule(self, ruling: AdoptGame | SettleDoubt) -> None:
        """Submits the ruling, once its name and its reason are typed.

        Nobody is waiting on the floor for one of these, so they cannot be left until later.
        """
        for field in (self.by, self.why):
            if not field.text().strip():
                self.show_refusal("Type who makes this ruling, and why.")
                field.edit()
                return
        self.attempt(self.submit_confirmed(replace(ruling, by=self.by.text(), why=self.why.text())))
