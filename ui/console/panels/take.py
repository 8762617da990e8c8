"""The controls under the operator's hand: the move, stop or continue, TAKE and reject."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QHBoxLayout

from studio.show.commands import Press, Propose, Submit
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import controls, style
from ui.widgets.basic import KeyButton, Label, Panel

_MOVES_SHOWN_WITHOUT_A_GAME = 6


class TakePanel(Panel):
    def __init__(self, submit: Submit, take: Callable[[], None], undo: Callable[[], None]) -> None:
        super().__init__()
        self.prompt = Label(size=21, weight=600, elastic=True)
        self.moves = [KeyButton(str(number), size=24, height=58) for number in keys.MOVES]
        self.stop = KeyButton("Stop", keys.STOP, 20)
        self.go_on = KeyButton("Continue", keys.CONTINUE, 20)
        self.take = KeyButton("TAKE", keys.TAKE, 38, 104)
        self.reject = KeyButton("Reject", keys.PRESSES[Press.REJECT], 18, 46)
        self.undo = KeyButton("Undo", keys.UNDOS[0], 18, 46)
        row = QHBoxLayout()
        row.setSpacing(5)
        for number, button in enumerate(self.moves, 1):
            button.clicked.connect(lambda _, number=number: submit(Propose(number)))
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
        self.stop.clicked.connect(lambda: submit(Propose("stop")))
        self.go_on.clicked.connect(lambda: submit(Propose("continue")))
        self.reject.clicked.connect(lambda: submit(Press.REJECT))
        self.undo.clicked.connect(lambda: undo())
        self.take.pressed.connect(take)  # By the time of the release, the value could have changed.

    def present(self, snapshot: Snapshot, typing: bool) -> None:
        prompts = snapshot.prompts
        pending = snapshot.view["pending"]

        def colour(move: int | str) -> str:
            return style.AMBER if pending == move else style.CONTROL

        self.prompt.setText(prompts.prompt)
        for number, button in enumerate(self.moves, 1):
            button.setVisible(number <= (len(prompts.choices) or _MOVES_SHOWN_WITHOUT_A_GAME))
            button.setEnabled(False)
        for choice in prompts.choices:
            key = keys.MOVES[choice.move]
            hint = "" if choice.label == key else key.replace("Ctrl+", "^")
            enabled = choice.available and prompts.move_name in prompts.available_commands
            self.moves[choice.move - 1].present(enabled, colour(choice.move), choice.label, hint)
        self.stop.present("stop" in prompts.available_commands, colour("stop"))
        self.go_on.present("continue" in prompts.available_commands, colour("continue"))
        self.reject.present("reject" in prompts.available_commands)
        self.undo.present("undo" in prompts.available_commands)
        _present_take(self.take, snapshot, typing)


class TakeBar(Panel):
    """It is under every page but Play, so that Space never takes something that is out of sight."""

    def __init__(self, take: Callable[[], None]) -> None:
        super().__init__()
        self.prompt = Label(size=18, weight=600, elastic=True)
        self.take = KeyButton("TAKE", keys.TAKE, 22, 50)
        self.prompt.setWordWrap(True)
        self.take.pressed.connect(take)
        self.column.setContentsMargins(14, 6, 6, 6)
        self.column.addLayout(controls.row(self.prompt, self.take))

    def present(self, snapshot: Snapshot, typing: bool) -> None:
        self.prompt.setText(snapshot.prompts.prompt)
        _present_take(self.take, snapshot, typing)


def _present_take(button: KeyButton, snapshot: Snapshot, typing: bool) -> None:
    hint = "Press Enter to leave the field, then Space" if typing else keys.TAKE
    if snapshot.state.pickup:
        button.present(True, style.BLUE, "Back to the game", hint)
        return
    prompts = snapshot.prompts
    can_take = "take" in prompts.available_commands
    label = f"TAKE: {prompts.take}" if prompts.take else "TAKE"
    button.present(can_take, style.GREEN if can_take else style.CONTROL, label, hint)
