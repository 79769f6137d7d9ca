"""The public names, with their parameters, are promises: api/python.txt lists them."""

import inspect
import os

from helpers import ROOT

import sortie

HOOKS = {"close_extras"}  # Gymnasium calls these, and users do not


def features(name, thing):
    yield name
    if inspect.isclass(thing):
        for owner in thing.__mro__:
            if owner.__module__.startswith("sortie"):
                for member in {*vars(owner), *inspect.get_annotations(owner)}:
                    if not member.startswith("_") and member not in HOOKS:
                        yield from features(f"{name}.{member}", getattr(thing, member, None))
    if inspect.isroutine(thing) or (inspect.isclass(thing) and thing is not sortie.EngineError):
        parameters = inspect.signature(thing).parameters.values()
        for place, p in enumerate((p for p in parameters if p.name != "self"), 1):
            if not p.name.startswith("_"):
                where = f"{place}: " if p.kind is p.POSITIONAL_OR_KEYWORD else ""
                yield f"{name}({where}{p.replace(annotation=p.empty)})"


def test_every_promise_is_kept_and_made_on_purpose():
    path = ROOT / "api" / "python.txt"
    recorded = set(path.read_text().splitlines())
    offered = {f for n in sortie.__all__ for f in features(f"sortie.{n}", getattr(sortie, n))}
    assert not recorded - offered, "an incompatible change breaks these promises"
    if os.environ.get("RECORD_API") == "1":
        path.write_text("".join(f"{line}\n" for line in sorted(offered)))
    else:
        assert not offered - recorded, "never to be withdrawn; if that is meant, set RECORD_API=1"
