"""`studio try-look`: loads a look for a console, and draws its still or compares it. People have no use for it."""

from pathlib import Path

import click

from studio.common.money import Currency
from studio.common.processes.parent_process import parent
from studio.common.processes.wire import Findings
from studio.looks.trials import Changes, Trial
from ui.cli.shared import options, qt

_MOMENT = "boardwalk-offer"
_PICTURE_HEIGHT = 360


@click.command("try-look", hidden=True)
@click.option("--theme", type=options.PATH, required=True)
@click.option("--picture", type=options.PATH, help="Where to draw its still.")
@click.option("--currency", default="{}", help="Of that still, as JSON.")
@click.option("--against", type=options.PATH, help="In place of a still, say how it differs from this look.")
def try_look(theme: Path, picture: Path, currency: str, against: Path | None) -> None:
    qt.start_qt(windows=False)
    parent().end_with_it()
    answer = _changes(against, theme) if against else _trial(theme, picture, Currency.model_validate_json(currency))
    parent().tell(Findings(answer.model_dump_json()))


def _trial(theme: Path, picture: Path, currency: Currency) -> Trial:
    from ui.graphics.engine.sprites import LoadedTheme
    from ui.graphics.gallery import find_gallery_item
    from ui.graphics.renderer import Renderer
    from ui.graphics.scenes.compose import Framing
    from ui.graphics.theme_damage import damage_in
    from ui.outputs.export.pictures import export_still

    loaded_theme = LoadedTheme(theme)
    renderer = Renderer(loaded_theme, Framing(), _PICTURE_HEIGHT)
    clip = find_gallery_item(_MOMENT).in_currency(currency).clip(renderer.timings)
    export_still(renderer, clip, clip.length, picture)
    return Trial(layouts=tuple(loaded_theme.theme.layouts), damage=damage_in(loaded_theme.artwork))


def _changes(before: Path, after: Path) -> Changes:
    from ui.preview.sign_off.differences import compare_themes

    by_group: dict[str, list[str]] = {}
    for group, subject, detail, old, new in compare_themes(before, after).differences:
        what = f"{subject}, {detail}" if detail else subject
        by_group.setdefault(group, []).append(f"{what}: was {old}, now {new}")
    # One brand colour changes dozens of others, which must not push a single change out of sight.
    return Changes(by_group=dict(sorted(by_group.items(), key=lambda group: len(group[1]))))
