"""The symbols and definitions of each model.

Read ``models/one_way.toml`` first: `model` loads such a file, and `Model.parse` then reads
expressions in its symbols.
"""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from textstat.symbolic.written import NotationError, Written, parse

MODELS = ("one_way", "two_way", "additive", "simple", "multiple")


@dataclass(frozen=True, eq=False)
class Model:
    """A model's notation, and all that the checker may assume of it."""

    name: str
    symbols: dict[str, str]  # spelling → LaTeX, in which <j> stands for the index j
    sizes: dict[str, str]  # index → its upper limit
    aliases: dict[str, str]  # a second index → the index whose range it shares
    definitions: dict[str, str]
    means: dict[str, str]  # observation → its mean; the errors are uncorrelated, of variance σ²
    positive: list[str]
    shapes: dict[str, list[str]]
    invertible: list[str]
    identities: list[str]

    def look_up(self, spelling: str) -> tuple[str, dict[str, str]]:
        """The symbol meant and its indices: ``n_k`` is ``n_j``, with k in the place of j."""
        stem, _, written = spelling.rpartition("_")
        declared = "".join(self.aliases.get(letter, letter) for letter in written)
        symbol = spelling if spelling in self.symbols else f"{stem}_{declared}"
        if symbol not in self.symbols:
            raise NotationError(
                f"The {self.name} model has no symbol {spelling!r}. "
                f"Its symbols are {', '.join(self.symbols)}."
            )
        indexed = "<" in self.symbols[symbol]
        return symbol, dict(zip(declared, written, strict=True)) if indexed else {}

    def parse(self, source: str) -> Written:
        """Read an expression or a statement in this model's notation."""
        return _parse(self, source)

    def define(self, spelling: str, latex: str, definition: str | None = None) -> "Model":
        """A copy of the model with one more symbol; without a definition, it is a constant."""
        if spelling in self.symbols:
            raise NotationError(f"The {self.name} model already has a symbol {spelling!r}.")
        definitions = dict(self.definitions)
        if definition is not None:
            self.parse(definition)
            definitions[spelling] = definition
        return replace(self, symbols=self.symbols | {spelling: latex}, definitions=definitions)

    def _latex(self, spelling: str) -> str:
        if spelling in self.sizes:
            return spelling
        symbol, indices = self.look_up(spelling)
        return re.sub("<(.)>", lambda slot: indices[slot[1]], self.symbols[symbol])


@lru_cache(maxsize=4096)
def _parse(model: Model, source: str) -> Written:
    return parse(source, model._latex, model.sizes)


@cache
def read_model_file(name: str) -> dict[str, Any]:
    if name not in MODELS:
        raise NotationError(f"There is no model {name!r}; use one of {', '.join(MODELS)}.")
    return tomllib.loads((files(__package__) / "models" / f"{name}.toml").read_text("utf-8"))


@cache
def model(name: str) -> Model:
    """The model "one_way", "two_way", "additive" (no replication), "simple" or "multiple"."""
    file = read_model_file(name)
    definitions = dict(file["abbreviations"])
    for section in file["definitions"].values():
        for _title, statement in section.values():
            symbol, meaning = statement.split(" = ")
            squared = symbol.endswith("**2")
            definitions[symbol.removesuffix("**2")] = f"sqrt({meaning})" if squared else meaning
    aliases = file.get("aliases", {})
    sizes = file["sizes"] | {alias: file["sizes"][index] for alias, index in aliases.items()}
    return Model(
        name=name,
        symbols=file["symbols"],
        sizes=sizes,
        aliases=aliases,
        definitions=definitions,
        means=file["means"],
        positive=file["positive"],
        shapes=file.get("shapes", {}),
        invertible=file.get("invertible", []),
        identities=file.get("identities", []),
    )
