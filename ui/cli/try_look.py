"""`studio try-look`: loads a look for a console, and draws its still. People have no use for it."""

from pathlib import Path

import click

from studio.common.processes.parent_process import parent
from studio.common.processes.wire import Findings
from studio.looks.trials import Trial
from ui.cli.shared import options, qt

_MOMENT = "boardwalk-offer"
_PICTURE_HEIGHT = 360


@click.command("try-look", hidden=True)
@click.option("--theme", type=options.PATH, required=True)
@click.option("--picture", type=options.PATH, required=True)
def try_look(theme: Path, picture: Path) -> None:
    qt.start_qt(windows=False)
    parent().end_with_it()
    from ui.graphics.engine.sprites import LoadedTheme
    from ui.graphics.gallery import find_gallery_item
    from ui.graphics.renderer import Renderer
    from ui.graphics.scenes.compose import Framing
    from ui.graphics.theme_damage import damage_in
    from ui.outputs.export.pictures import export_still

    loaded_theme = LoadedTheme(theme)
    renderer = Renderer(loaded_theme, Framing(), _PICTURE_HEIGHT)
    clip = find_gallery_item(_MOMENT).clip(renderer.timings)
    export_still(renderer, clip, clip.length, picture)
    trial = Trial(layouts=tuple(loaded_theme.theme.layouts), damage=damage_in(loaded_theme.artwork))
    parent().tell(Findings(trial.model_dump_json()))
