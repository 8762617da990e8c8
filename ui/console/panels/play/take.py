"""The controls under the operator's hand: the move, stop or continue, TAKE and reject."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from studio.common.text import listed
from studio.games.game import Move
from studio.show.for_operator.prompts import Stakes
from studio.show.for_operator.ruling_prompts import change_by_undoing
from studio.show.for_operator.throw_prompts import ThrowPrompt
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.panels.play.throws import ThrowLine, mark_waiting
from ui.console.taking import Taking
from ui.console.throw_actions import ThrowActions
from ui.widgets import controls, style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.fitted_label import FittedLabel

_MOVES_SHOWN_WITHOUT_A_GAME = 6
_LOOK_OF_STAKES: dict[Stakes, tuple[str, str]] = {
    "safe": (style.GOOD, ""),
    "at risk": (style.NEXT, ""),
    "win": (style.WIN, "★"),
    "loss": (style.BAD, "✗"),
}


class KeyboardState(NamedTuple):
    """What the window knows of the operator's keys, and the show does not."""

    hint: str = keys.TAKE  # how to TAKE just now
    typed: str = ""  # what has been typed, and has not acted yet
    must_wait: bool = False  # TAKE would be refused, because its value has only just appeared.


class TakeActions(NamedTuple):
    taking: Taking
    undo: Callable[[], object]
    throws: ThrowActions


class TakePanel(Panel):
    def __init__(self, actions: TakeActions) -> None:
        super().__init__()
        taking = actions.taking
        self.column.setContentsMargins(10, 4, 10, 10)
        self.column.setSpacing(4)
        self.prompt = FittedLabel(21, 600, height=34)
        self.moves = [KeyButton(str(number), size=24, height=50) for number in keys.MOVES]
        self.stop = KeyButton("Stop", keys.STOP, 20, 50)
        self.go_on = KeyButton("Continue", keys.CONTINUE, 20, 50)
        self.take = KeyButton("TAKE", keys.TAKE, 38, 100)
        self.reject = KeyButton("Reject", keys.REJECT, 18, 46)
        self.undo = KeyButton("Undo", keys.UNDOS[0], 18, 46)
        row = QHBoxLayout()
        row.setSpacing(5)
        for number, button in enumerate(self.moves, 1):
            button.clicked.connect(lambda _, number=number: taking.click_move(number))
            row.addWidget(button)
        grid = QGridLayout()
        grid.setSpacing(8)
        grid.addLayout(row, 0, 0)
        grid.addWidget(self.stop, 0, 1)
        grid.addWidget(self.go_on, 0, 2)
        grid.addWidget(self.take, 1, 0, 2, 2)
        grid.addWidget(self.reject, 1, 2)
        grid.addWidget(self.undo, 2, 2)
        for column, share in enumerate((9, 2, 2)):
            grid.setColumnStretch(column, share)
        for line in range(3):
            grid.setRowStretch(line, 1)
        self.add(self.prompt)
        self.column.addLayout(grid, 1)
        self.stop.clicked.connect(lambda: taking.click_move("stop"))
        self.go_on.clicked.connect(lambda: taking.click_move("continue"))
        self.reject.clicked.connect(taking.click_reject)
        self.undo.clicked.connect(lambda: actions.undo())
        self.take.pressed.connect(taking.click_take)  # By the time of the release, the value could have changed.

    def present(self, snapshot: Snapshot, keyboard: KeyboardState) -> None:
        prompts = snapshot.prompts
        state = snapshot.state
        disputed = snapshot.state.disputed_reading

        def colour(move: Move) -> str:
            if state.pending and move == state.pending.move:
                return style.NEXT
            return style.ATTENTION if disputed and move == disputed.move else style.CONTROL

        for number, button in enumerate(self.moves, 1):
            button.setVisible(number <= (len(prompts.choices) or _MOVES_SHOWN_WITHOUT_A_GAME))
            if number > len(prompts.choices):
                button.present(False)
        for choice in prompts.choices:
            key = keys.MOVES[choice.move]
            hint = "" if choice.label == key else key.replace("Ctrl+", "^")
            enabled = choice.available and prompts.move_name in prompts.available_commands
            self.moves[choice.move - 1].present(enabled, colour(choice.move), choice.label, hint)
        self.stop.present("stop" in prompts.available_commands, colour("stop"))
        self.go_on.present("continue" in prompts.available_commands, colour("continue"))
        if disputed:
            self.reject.present(True, style.ATTENTION, f"Back to {state.name_move(disputed.move)}")
        else:
            self.reject.present("reject" in prompts.available_commands or state.pickup is not None, label="Reject")
        change = change_by_undoing(state)
        label, hint = (f"Undo ({keys.UNDOS[0]})", change) if change else ("Undo", keys.UNDOS[0])
        self.undo.present("undo" in prompts.available_commands, label=label, hint=hint)
        _present_prompt(self.prompt, snapshot)
        _present_take(self.take, snapshot, keyboard)


class TakeBar(Panel):
    """A small prompt and TAKE under every page but Play, so that Space never takes something that is out of sight.

    The open page's note is shown here, where it moves no control. A throw that is waiting has the place of both.
    """

    def __init__(self, actions: TakeActions) -> None:
        super().__init__()
        self.prompt = FittedLabel(18, 600)
        self._words = QWidget()
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._lines = QVBoxLayout(self._words)
        self._lines.setContentsMargins(10, 2, 0, 4)
        self._lines.setSpacing(0)
        self._lines.addWidget(self.prompt, 1)
        self._note_holders: dict[QWidget, QWidget] = {}
        self.take = KeyButton("TAKE", keys.TAKE, 21, 68)
        self.take.pressed.connect(actions.taking.click_take)
        self.throw = ThrowLine(actions.throws)
        self.throw.setContentsMargins(10, 0, 6, 0)
        self.throw.hide()
        self.column.setContentsMargins(1, 1, 1, 1)
        line = controls.row(self._words, self.throw, self.take)
        for place, share in enumerate((3, 3, 2)):
            line.setStretch(place, share)
        self.column.addLayout(line)

    def show_note(self, note: QWidget) -> None:
        """Shows this page's note in place of any other's. A note hides itself while it is empty."""
        if note not in self._note_holders:
            was_hidden = note.isHidden()
            self._note_holders[note] = holder = QWidget()
            holder.setLayout(controls.row(note))
            note.setHidden(was_hidden)
            self._lines.addWidget(holder)
        for other, holder in self._note_holders.items():
            holder.setVisible(other is note)

    def present_throw(self, prompt: ThrowPrompt | None) -> None:
        is_waiting = prompt is not None and prompt.waiting is not None
        self._words.setVisible(not is_waiting)
        self.throw.setVisible(is_waiting)
        mark_waiting(self, prompt)
        if prompt:
            self.throw.present(prompt)

    def present(self, snapshot: Snapshot, keyboard: KeyboardState) -> None:
        _present_prompt(self.prompt, snapshot)
        _present_take(self.take, snapshot, keyboard)


def _present_prompt(label: FittedLabel, snapshot: Snapshot) -> None:
    label.setText(snapshot.prompts.prompt)
    label.set_colours(
        style.ATTENTION if snapshot.state.disputed_reading or snapshot.state.waiting_throws else style.TEXT
    )


def _present_take(button: KeyButton, snapshot: Snapshot, keyboard: KeyboardState) -> None:
    prompts = snapshot.prompts
    pickup = snapshot.state.pickup
    button.headline = ""
    if keyboard.typed:
        button.present(True, style.LINE, f"{keyboard.typed}…", keyboard.hint)
    elif pickup and not pickup.waits:
        button.present(True, style.NEXT, "Back to the game", keyboard.hint)
    elif "take" in prompts.available_commands:
        colour, mark = _LOOK_OF_STAKES[prompts.stakes]
        button.headline = f"{mark}  {prompts.stakes_text}  {mark}" if mark else ""
        odds = f" ({prompts.stakes_text})" if prompts.stakes == "at risk" else ""
        if passed_over := [] if pickup else snapshot.state.throws_passed_over:
            colour = style.ATTENTION
            button.headline = f"Sets aside {listed((throw.name for throw in passed_over), most=2)}".upper()
            odds = f" ({prompts.stakes_text})" if prompts.stakes_text else ""
        button.present(True, style.LINE if keyboard.must_wait else colour, f"TAKE: {prompts.take}{odds}", keyboard.hint)
    else:
        button.present(False, style.CONTROL, f"TAKE: {prompts.take}" if prompts.take else "TAKE", keyboard.hint)
