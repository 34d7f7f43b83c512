"""The optimizers. Each turns a gradient g into a direction d, and a step is θ ← θ − αd.

Read each class's docstring and its `direction`. The rest is there so that the pages can show it.

Formulas and defaults are those of `torch.optim`, with a momentum of 0.9. A subclass with a `name`
of its own appears in `OPTIMIZERS`, and so on every page.
"""

from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from .arrays import Array
from .errors import InputError


@dataclass
class Optimizer:
    """Plain gradient descent: d = g."""

    name: ClassVar[str] = "gd"  # in links and in `optimizer=`
    title: ClassVar[str] = "Gradient descent"
    # In LaTeX, where $beta stands for that attribute's value: d, and each memory's update.
    formula: ClassVar[str] = "g"
    updates: ClassVar[tuple[str, ...]] = ()
    adaptive: ClassVar[bool] = False  # it divides by the gradient's size, so α is about a length

    # The memory that the other rules add.
    velocity: Array | float = field(default=0.0, init=False, repr=False, compare=False)  # v
    squares: Array | float = field(default=0.0, init=False, repr=False, compare=False)  # s
    steps: int = field(default=0, init=False, repr=False, compare=False)  # t

    def __init_subclass__(cls) -> None:
        OPTIMIZERS.setdefault(cls.name, cls)

    def __post_init__(self) -> None:
        for name in ("beta", "beta2"):
            if not 0 <= getattr(self, name, 0) < 1:
                raise InputError(f"{name} must be at least 0 and less than 1.")
        if not getattr(self, "epsilon", 1) > 0:
            raise InputError("epsilon must be more than 0, or a zero gradient would give 0/0.")

    def direction(self, gradient: Array) -> Array:
        return gradient

    def carried(self, earlier_velocity: Array | float) -> Array | float:
        """Return the part of the last direction that came from the velocity before it."""
        return 0.0


OPTIMIZERS: dict[str, type[Optimizer]] = {Optimizer.name: Optimizer}


@dataclass
class Momentum(Optimizer):
    """v ← βv + g, and d = v."""

    name, title, formula = "momentum", "Momentum", "v"
    updates = (r"v &\leftarrow $beta\,v + g = $velocity",)

    beta: float = 0.9

    def direction(self, gradient: Array) -> Array:
        self.velocity = self.beta * self.velocity + gradient
        return self.velocity

    def carried(self, earlier_velocity: Array | float) -> Array | float:
        return self.beta * earlier_velocity


@dataclass
class Nesterov(Momentum):
    """v ← βv + g as in momentum, but looking one step ahead: d = g + βv."""

    name, title, formula = "nesterov", "Nesterov", r"(g + $beta\,v)"

    def direction(self, gradient: Array) -> Array:
        self.velocity = self.beta * self.velocity + gradient
        return gradient + self.beta * self.velocity

    def carried(self, earlier_velocity: Array | float) -> Array | float:
        return self.beta**2 * earlier_velocity


@dataclass
class Adagrad(Optimizer):
    """s ← s + g², and d = g / (√s + ε)."""

    name, title, adaptive = "adagrad", "Adagrad", True
    formula = r"\frac{g}{\sqrt s + $epsilon}"
    updates = (r"s &\leftarrow s + g^2 = $squares",)

    epsilon: float = 1e-10

    def direction(self, gradient: Array) -> Array:
        self.squares = self.squares + gradient**2
        return gradient / (np.sqrt(self.squares) + self.epsilon)


@dataclass
class RMSprop(Optimizer):
    """s ← β₂s + (1 − β₂)g², and d = g / (√s + ε)."""

    name, title, adaptive = "rmsprop", "RMSprop", True
    formula = r"\frac{g}{\sqrt s + $epsilon}"
    updates = (r"s &\leftarrow $beta2\,s + (1 - $beta2)\,g^2 = $squares",)

    beta2: float = 0.99
    epsilon: float = 1e-8

    def direction(self, gradient: Array) -> Array:
        self.squares = self.beta2 * self.squares + (1 - self.beta2) * gradient**2
        return gradient / (np.sqrt(self.squares) + self.epsilon)


@dataclass
class Adam(Optimizer):
    """Running means v of g and s of g², corrected for starting at zero: d = v̂ / (√ŝ + ε)."""

    name, title, adaptive = "adam", "Adam", True
    formula = r"\frac{v / (1 - $beta^{$steps})}{\sqrt{s / (1 - $beta2^{$steps})} + $epsilon}"
    updates = (r"v &\leftarrow $beta\,v + (1 - $beta)\,g = $velocity", *RMSprop.updates)

    beta: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    def direction(self, gradient: Array) -> Array:
        self.steps += 1
        self.velocity = self.beta * self.velocity + (1 - self.beta) * gradient
        self.squares = self.beta2 * self.squares + (1 - self.beta2) * gradient**2
        return self._scaled(self.velocity)

    def carried(self, earlier_velocity: Array | float) -> Array | float:
        return self._scaled(self.beta * earlier_velocity)

    def _scaled(self, velocity: Array | float) -> Array:
        mean = velocity / (1 - self.beta**self.steps)
        mean_square = self.squares / (1 - self.beta2**self.steps)
        return mean / (np.sqrt(mean_square) + self.epsilon)


def fresh_optimizer(choice: str | Optimizer) -> Optimizer:
    """Return an optimizer with an empty memory, from a name or one such as `Adam(beta=0.5)`."""
    if isinstance(choice, Optimizer):
        return replace(choice)
    if choice not in OPTIMIZERS:
        raise InputError(f"There is no optimizer {choice!r}. Choose from {', '.join(OPTIMIZERS)}.")
    return OPTIMIZERS[choice]()
