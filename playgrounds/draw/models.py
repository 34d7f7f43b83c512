"""A visitor's own models: one from the Train page, and copies that they have taught."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.arrays import Array
from engine.digits.readers import Reader, load_reader
from stage import Thing

from .options import DrawOptions

NAMES = {
    "pixels": "Softmax on pixels",
    "network": "Neural network",
    "edges": "Softmax on edges",
    "mine": "Your model",
}


@dataclass(frozen=True, eq=False)
class Taught:
    """The last step of SGD on a visitor's own copy of a model."""

    image: Array
    label: int
    before: Reader
    after: Reader


@dataclass(frozen=True, eq=False)
class OwnModels(Thing):
    trained: Reader | None = None
    copies: Mapping[str, Taught] = field(default_factory=dict)

    def in_words(self) -> list[str]:
        return ["your own model"] if self.trained or self.copies else []

    @property
    def names(self) -> list[str]:
        return [name for name in NAMES if name != "mine" or self.trained]

    def chosen(self, options: DrawOptions) -> str:
        return options.model if options.model in self.names else DrawOptions.model.default

    def reader(self, name: str) -> Reader:
        return self.copies[name].after if name in self.copies else self.original(name)

    def original(self, name: str) -> Reader:
        return self.trained if name == "mine" and self.trained else load_reader(name)

    def adopting(self, reader: Reader) -> "OwnModels":
        return replace(self.restoring("mine"), trained=reader)

    def restoring(self, name: str) -> "OwnModels":
        return replace(self, copies={n: copy for n, copy in self.copies.items() if n != name})

    def teaching(self, name: str, image: Array, label: int, step_size: float) -> "OwnModels":
        reader = self.reader(name)
        taught = Taught(image, label, reader, reader.stepped(image, label, step_size))
        return replace(self, copies={**self.copies, name: taught})
