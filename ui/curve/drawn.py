"""Which fits each view draws. All its words and numbers are of these, and of no others."""

from dataclasses import dataclass

from ..settings import curve_fitting as s
from .study import Study, with_points


@dataclass(frozen=True)
class Drawn:
    study: Study
    title: str = ""
    degree: int | None = None  # None follows the slider
    lambda_place: int | None = None

    def choose(self, M: int, j: int) -> tuple[int, int]:
        return (
            M if self.degree is None else self.degree,
            j if self.lambda_place is None else self.lambda_place,
        )

    @property
    def now(self) -> tuple[int, int]:
        return self.choose(s.DEGREE.value, s.LN_LAMBDA.position)


def drawn_fits(study: Study) -> list[Drawn]:
    match s.VIEW.value:
        case "data" | "table":
            return []
        case "degrees":
            return [Drawn(study, f"M = {M}", degree=M) for M in (0, 1, 3, 9)]
        case "sizes":
            studies = [with_points(study, count) for count in (15, 100)]
            return [Drawn(each, f"N = {len(each.split.train)}") for each in studies]
        case "lambdas":
            return [
                Drawn(study, f"ln λ = {s.LN_LAMBDA.show(value)}", lambda_place=place_of(value))
                for value in (-18, 0)
            ]
    return [Drawn(study)]


def place_of(ln_lambda: float | None) -> int:
    return s.LN_LAMBDA.positions().index(ln_lambda)
