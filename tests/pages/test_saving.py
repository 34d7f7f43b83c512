"""A saved table holds its chart's numbers, named, in the units shown."""

from urllib.request import urlopen

import numpy as np
import plotly.graph_objects as go
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from visiting import saved_tables, text, train, visit, with_table

from classroom.notebooks.saving import notebook_of
from engine import InputError, fit_polynomial
from engine.regression.fits import rmse
from engine.regression.samples import BISHOP, Source
from stage.figures.pictures import png

LINKS = {
    "draw": [""],
    "gradient-descent": [
        *("surface=curve", "view=3d&tab=alpha", "view=apart&runs=6", "surface=line&tab=batches"),
        *("surface=classifier&progress=examples", "surface=formula&f=log(x)&start=-1,0"),
    ],
    "boundaries": ["", "model=hand", "data=1-7&model=perceptron", "data=painted"],
    "curve-fitting": [
        *("tab=choose&method=folds", "tab=variance&view=residuals", "tab=more&view=degrees"),
        *("tab=shrink&view=data", "view=sizes"),
    ],
    "regression": ["tab=sgd", "data=plane&tab=singular&duplicate=1", "data=plane", "data=diabetes"],
    "train": ["examples=300", "examples=300&tab=why", "examples=300&tab=landscape&view=3d"],
}


def tables(page, link="", app=None):
    app = app or visit(page, **dict(pair.split("=") for pair in link.split("&") if pair))
    return saved_tables(train(app) if page == "train" else app)


@pytest.mark.parametrize(("page", "link"), [(page, link) for page in LINKS for link in LINKS[page]])
def test_every_chart_has_named_numbers_and_a_legend(page, link):
    saved = tables(page, link)
    assert saved
    for name, (table, picture) in saved.items():
        drawn = go.Figure(layout={"showlegend": picture["layout"]["showlegend"]})
        assert drawn.layout.showlegend
        if table.empty:
            assert "start=-1,0" in link or "painted" in link
            continue
        assert len(table.columns) >= 2, name
        assert not table["series"].str.fullmatch(r"|series \d+").any()
        assert not table.isna().all().drop("ln λ", errors="ignore").any()
        assert any(trace["showlegend"] for trace in picture["data"]) or "3d" in link


def test_a_race_is_saved_by_run_and_step_with_its_own_variables():
    table, picture = tables("gradient-descent", "surface=formula&f=w^2+b^2")["Loss curves"]
    assert list(table) == ["series", "step", "w", "b", "loss"]
    runs = ["Run 1: Gradient descent, α = 0.1", "Run 2: Gradient descent, α = 0.5"]
    assert list(table["series"].unique()) == runs
    assert [trace["name"] for trace in picture["data"] if trace["showlegend"]] == runs
    assert_allclose(table["w"][:61], 2 * 0.8 ** np.arange(61))
    assert_allclose(table["loss"], table["w"] ** 2 + table["b"] ** 2)


def test_errors_are_saved_by_their_true_lambda_and_a_map_with_its_values():
    saved, validation = (
        tables("curve-fitting", "data=bishop&M=9&tab=choose"),
        Source().split(10, 0).validation,
    )
    by_lambda = saved["RMSE against ln λ"][0]
    assert list(by_lambda) == ["series", "degree M", "λ", "ln λ", "RMSE"]
    assert list(by_lambda["series"].unique()) == ["train", "validation", "test"]
    assert (by_lambda["λ"][0], by_lambda["ln λ"].min()) == (0, -40)
    grid = saved["Error by M and ln λ"][0]
    assert len(grid) == 16 * 92
    for _, degree, lam, _, error in grid.sample(20, random_state=0).itertuples(index=False):
        fit = fit_polynomial(BISHOP.x, BISHOP.t, degree, lam)
        assert error == pytest.approx(rmse(fit.predict(validation.x), validation.t))


def test_a_wild_error_is_saved_as_it_is_and_not_as_it_is_cut_off():
    app = visit("curve-fitting", x="random", M=9, seed=3)
    table = tables("curve-fitting", app=app)["RMSE against M"][0]
    error = table.query("series == 'test' and `degree M` == 9")["RMSE"].item()
    assert error > 500
    assert f"Test RMSE {error:.3f}" in text(app)


def test_measured_points_are_saved_in_their_own_units():
    rows = [(1000 + 7 * n, n * n % 11 / 100, "big" if n > 9 else "small") for n in range(20)]
    source = "mass,class,size\n" + "\n".join(",".join(map(str, row)) for row in rows)
    table = tables("boundaries", app=with_table("boundaries", source))[
        "The points and the boundary"
    ][0]
    points = table[table["series"] != "map"][["mass", "class", "class (2)"]]
    assert sorted(points.itertuples(index=False, name=None)) == rows
    assert 800 < table["mass"].min() < table["mass"].max() < 1300
    assert table["its probability"].between(0.5, 1).all()


def test_the_confusion_matrix_is_saved_with_its_counts():
    table = tables("train", "examples=300")["Confusion matrix. Tap a cell."][0]
    assert (len(table), table["digits"].sum()) == (100, 10_000)
    assert table.query("`it was` == 1")["digits"].sum() == 1135


@pytest.mark.parametrize("page", ["curve-fitting", "regression", "boundaries"])
def test_save_before_an_upload_says_what_is_needed(page):
    showing = visit(page, data="own").showing
    assert showing.charts() == {}
    with pytest.raises(InputError, match="Upload or paste"):
        notebook_of(page, showing.options, showing.things)


@pytest.mark.parametrize("shape", [(1, 1), (28, 28), (3, 70)])
def test_pillow_reads_our_pictures_back(shape):
    rng = np.random.default_rng(0)
    indices, palette = rng.integers(63, size=shape), rng.integers(256, size=(63, 4))
    with urlopen(png(indices + 0.2, palette)) as file:
        assert (np.array(Image.open(file).convert("RGBA")) == palette[indices]).all()
