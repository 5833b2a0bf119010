"""Warns of an `only` or an `against` that names a tag which nothing has (B47)."""

from collections.abc import Iterator

from asharena.packs.problems import Finding, KeyPath, advice, quoted
from sim.specs.base import Spec
from sim.specs.content import Content
from sim.specs.engine_consistency import tags_in

_SECTIONS = ("items", "traits", "statuses", "skills", "orders", "abilities", "lights", "weathers", "scenarios")


def unknown_tags(content: Content) -> Iterator[Finding]:
    known = tags_in(content)
    for section in _SECTIONS:
        for name, spec in getattr(content, section).items():
            for path, tag in _tags_asked(spec, (section, name)):
                if tag not in known:
                    yield (
                        path,
                        f"no class or weapon has the tag {quoted(tag)}" + (f"; {advice(tag, known)}" * bool(known)),
                    )


def _tags_asked(value: object, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, Spec):
        for key in sorted(value.model_fields_set):
            inner = getattr(value, key)
            if key in ("only", "against"):
                yield from (((*path, key, number), tag) for number, tag in enumerate(inner))
            else:
                yield from _tags_asked(inner, (*path, key))
    elif isinstance(value, tuple):
        for number, each in enumerate(value):
            yield from _tags_asked(each, (*path, number))
