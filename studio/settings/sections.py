"""The tables of show.toml, as `Settings` declares them, and the values in them that name something on a machine."""

import typing
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from studio.common.files.user_files import Names, facts_of_setting
from studio.settings.show_settings import Settings
from studio.settings.traits import Listed, ToSpare, trait_of

Shape = Literal["top", "table", "list", "named"]
"""How a section is laid out: keys at the top of the file, one [table], a [[list]] of tables, or [tables.by_name]."""

_THE_SHOW = Listed("This show")


class Section(NamedTuple):
    key: str
    model: type[BaseModel]
    shape: Shape
    listed: Listed

    @property
    def fields(self) -> dict[str, FieldInfo]:
        """Gives its settings, by key. The keys at the top of the file are divided among several sections."""
        own = self.listed if self.shape == "top" and self.listed is not _THE_SHOW else None
        fields = self.model.model_fields
        return {key: field for key, field in fields.items() if trait_of(self.model, key, Listed) is own}

    def tables_in(self, data: dict[str, Any]) -> dict[int | str, dict[str, Any]]:
        """Gives this section's tables in a show.toml's data, by their places or their names."""
        if self.shape == "top":
            return {"": data}
        if self.shape == "list":
            return dict(enumerate(data.get(self.key, ())))
        if self.shape == "table":
            return {"": data[self.key]} if self.key in data else {}
        return dict(data.get(self.key, {}))


def sections_of(settings: type[BaseModel]) -> Iterator[Section]:
    yield Section("show", settings, "top", _THE_SHOW)
    groups_at_the_top = set()
    for key, field in settings.model_fields.items():
        listed = trait_of(settings, key, Listed)
        if listed is None or listed in groups_at_the_top:
            continue
        annotation: Any = field.annotation
        inner = typing.get_args(annotation)
        if facts_of_setting(field):  # It is a plain key, and the first of its group.
            groups_at_the_top.add(listed)
            yield Section(key, settings, "top", listed)
        elif typing.get_origin(annotation) is tuple:
            yield Section(key, inner[0], "list", listed)
        elif typing.get_origin(annotation) is dict:
            yield Section(key, inner[1], "named", listed)
        else:
            yield Section(key, annotation, "table", listed)


SECTIONS = {section.key: section for section in sections_of(Settings)}


def keys_that_go(*to_spare: ToSpare) -> list[str]:
    return [key for key in Settings.model_fields if trait_of(Settings, key, ToSpare) in to_spare]


class NamedThing(NamedTuple):
    """A value in a show.toml's data that names something on one machine, such as a monitor or a theme's folder."""

    kind: Names
    value: str
    whose: str  # for people
    holder: Any  # the table or the list that it stands in
    key: str | int

    def rename(self, value: str) -> None:
        if value != self.value:
            self.holder[self.key] = value


def named_things(data: dict[str, Any], only: Names | None = None) -> Iterator[NamedThing]:
    for section in SECTIONS.values():
        for place, table in section.tables_in(data).items():
            owner = str(place) if section.shape == "named" else table.get("name", f"A {section.key}")
            for key, field in section.fields.items():
                facts = facts_of_setting(field)
                if facts and facts.names and only in (None, facts.names):
                    value = table.get(key, field.default)
                    whose = facts.whose or owner
                    if isinstance(value, list):
                        yield from (NamedThing(facts.names, one, whose, value, at) for at, one in enumerate(value))
                    elif value and isinstance(value, str):
                        yield NamedThing(facts.names, value, whose, table, key)
