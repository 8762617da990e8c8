"""Resets the selected elements to what the theme inherits, which removes those that it added."""

from studio.common.files.toml_editor import Key, value_at
from studio.games.registry import GAMES
from ui.graphics.theme.layouts import EVERY_GAME
from ui.preview.editing.layout_editor import LayoutEditor, Target


def own_keys(editor: LayoutEditor, target: Target) -> list[Key]:
    """Lists those of the element's keys that the theme itself has."""
    keys = editor.keys_of(target)
    if was_added(editor, target) and target.scene in GAMES:
        for_every_game = ("layouts", editor.saved.name, EVERY_GAME, target.name)
        if value_at(editor.open_theme.editor.own, for_every_game):
            keys = [for_every_game, *(("layouts", editor.saved.name, game, target.name) for game in GAMES)]
    return [key for key in keys if value_at(editor.open_theme.editor.own, key) and not editor.open_theme.is_shipped]


def was_added(editor: LayoutEditor, target: Target) -> bool:
    """Says whether the theme added it to this very layout. Any other element can only be hidden."""
    tables = value_at(editor.open_theme.editor.own, ("layouts", editor.saved.name)) or {}
    scenes = (target.scene, EVERY_GAME) if target.scene in GAMES else (target.scene,)
    written = [value_at(tables, (scene, target.name)) or {} for scene in scenes]
    like = editor.open_theme.theme.layouts.get(tables.get("like", ""))
    if not any(written):
        return False
    beneath = like or editor.open_theme.editor.inherited_layouts.get(editor.saved.name)
    return beneath is None or target.name not in beneath.elements_of(target.scene)


def reset_selection(editor: LayoutEditor) -> None:
    """Takes the theme's own keys off the selected elements. That removes an element which the theme added."""
    editor.save_draft()
    keys = {key: None for target in editor.selected for key in own_keys(editor, target.whole)}
    verb = "remove" if all(was_added(editor, target) for target in editor.selected) else "reset"
    editor.open_theme.change(f"{verb} {editor.selection_label}", keys)


def delete_selection(editor: LayoutEditor) -> None:
    if all(was_added(editor, target) for target in editor.selected):
        reset_selection(editor)
    else:
        editor.change(f"hide {editor.selection_label}", hidden=True)
