"""Which fits each view draws. All its words and numbers are of these, and of no others."""

from dataclasses import dataclass, field
from typing import NamedTuple

from stage import Things

from .options import CurveOptions
from .study import LN_LAMBDA, Study, study_of


class Pinned(NamedTuple):
    """What a fit holds fixed. None follows the slider."""

    degree: int | None = None
    lambda_place: int | None = None

    def choose(self, M: int, j: int) -> tuple[int, int]:
        return (
            M if self.degree is None else self.degree,
            j if self.lambda_place is None else self.lambda_place,
        )


@dataclass(frozen=True)
class Drawn:
    study: Study
    title: str = ""
    pinned: Pinned = field(default_factory=Pinned)

    def now(self, options: CurveOptions) -> tuple[int, int]:
        return self.pinned.choose(options.degree, options.position(LN_LAMBDA))


def drawn_fits(study: Study, view: str) -> list[Drawn]:
    match view:
        case "data" | "table":
            return []
        case "degrees":
            return [Drawn(study, f"M = {M}", Pinned(degree=M)) for M in (0, 1, 3, 9)]
        case "sizes":
            studies = [study.with_points(count) for count in (15, 100)]
            return [Drawn(each, f"N = {len(each.split.train)}") for each in studies]
        case "lambdas":
            places = {LN_LAMBDA.show(value): study.ln_lambdas.index(value) for value in (-18, 0)}
            return [Drawn(study, f"ln λ = {v}", Pinned(lambda_place=j)) for v, j in places.items()]
    return [Drawn(study)]


def table_columns(study: Study) -> tuple[list[Drawn], list[Drawn]]:
    """Return the fits whose weights are in Bishop's two tables: by degree, and by λ."""
    place = study.ln_lambdas.index
    by_degree = [Drawn(study, f"M = {M}", Pinned(M, place(None))) for M in (0, 1, 3, 9)]
    titles = {value: f"ln λ = {LN_LAMBDA.show(value).split()[0]}" for value in (None, -18, 0)}
    return by_degree, [Drawn(study, title, Pinned(9, place(v))) for v, title in titles.items()]


def ghost_of(options: CurveOptions, things: Things) -> Drawn | None:
    """Return the one fit that was drawn before, if this view draws another in its place."""
    earlier = options.earlier
    if earlier is None or (earlier.data == "own") != (options.data == "own"):
        return None
    before, now = (drawn_fits(study_of(each, things), each.view) for each in (earlier, options))
    if len(before) != 1 or len(now) != 1:
        return None
    same = (earlier.degree, earlier.ln_lambda) == (options.degree, options.ln_lambda)
    if same and before[0].study.train_id == now[0].study.train_id:
        return None
    return Drawn(before[0].study, pinned=Pinned(*before[0].now(earlier)))
