"""The script that a page offers, run by itself, prints what the page shows."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from hands import button, download, drag, on_pad, sees, settled, upload

ROOT = Path(__file__).parents[2]
FLATS = (ROOT / "tests" / "data" / "flats.csv").read_bytes()


@pytest.fixture
def printed(tmp_path):
    (tmp_path / "ml_chalkboard").symlink_to(ROOT)
    (tmp_path / "flats.csv").write_bytes(FLATS)

    def run(page, pattern):
        settled(page)
        button(page, "Save").click()
        (tmp_path / "script.py").write_bytes(download(page, "A script that reproduces this"))
        output = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
        found = re.findall(pattern, output)
        assert found, output
        return found

    return run


def numbers(words):
    return [float(n.replace(",", "").replace("−", "-")) for n in re.findall(r"−?\d[\d,.]*", words)]


@pytest.mark.parametrize(
    "settings", ["M=9&ln_lambda=-12&x=random", "data=bishop&added=0.5,1&removed=3", "data=own"]
)
def test_curve_fitting(visit, printed, settings):
    page = visit(f"curve-fitting?{settings}")
    if "own" in settings:
        upload(page, "flats.csv", FLATS)
    shown = numbers(page.locator(".errors").inner_text())
    assert [*map(float, printed(page, r"RMSE (\S+)"))] == pytest.approx(shown, abs=5e-4, rel=1e-3)


@pytest.mark.parametrize(
    "settings",
    ["tilt=0.4", "data=diabetes&features=bmi,age,sex&ln_lambda=3&duplicate=1", "data=own"],
)
def test_regression(visit, printed, settings):
    page = visit(f"regression?more=true&{settings}")
    if "own" in settings:
        upload(page, "flats.csv", FLATS)
    errors = page.locator(".compact", has_text="RMSE")
    errors.wait_for()
    shown = numbers(" ".join(errors.locator("tr + tr td:last-child").all_inner_texts()))
    assert [*map(float, printed(page, r"RMSE (\S+)"))] == pytest.approx(shown, rel=1e-3)


@pytest.mark.parametrize(
    "settings",
    ["condition=9&rotation=20", "surface=line&decay=1", "surface=formula&f=x²%2Bxy%2By^4"],
)
def test_gradient_descent(visit, printed, settings):
    page = visit(f"gradient-descent?{settings}&runs=1&optimizer_1=adam&beta_1=0.5&step=60")
    settled(page)
    head = page.locator(".js-plotly-plot").first.evaluate(
        "plot => [plot.data.at(-1).x[0], plot.data.at(-1).y[0]]"
    )
    [end] = printed(page, r"at \[(\S+), (\S+)\]")
    assert [*map(float, end)] == pytest.approx(head, rel=1e-5)


@pytest.mark.parametrize(
    "settings", ["data=spirals&frame=7", "data=3-8&model=perceptron&frame=9", "model=hand&angle=20"]
)
def test_boundaries(visit, printed, settings):
    page = visit(f"boundaries?{settings}")
    shown = numbers(page.locator(".sentence").inner_text())
    assert [100 * float(error) for error in printed(page, r"error (\S+)")] == pytest.approx(
        shown, abs=0.05
    )


@pytest.mark.parametrize("settings", ["model=pixels", "digit=8&turn=20"])
def test_draw(visit, printed, settings):
    page = visit(f"draw?more=true&{settings}")
    sees(page, "I read a")
    if "digit" not in settings:
        drag(page, on_pad(page, [(80, 60), (220, 90), (130, 260), (200, 240)]))
    [scores] = printed(page, r"probabilities \[(.*)\]")
    shown = numbers(" ".join(page.locator(".speaking em").all_inner_texts()))
    assert [100 * float(z) for z in scores.split(",")] == pytest.approx(shown, abs=0.11)


def test_train(visit, printed):
    page = visit("train?examples=1000&hidden=32")
    button(page, "Start").click()
    sees(page, "Test accuracy")
    [accuracy] = printed(page, r"accuracy (\S+)")
    assert 100 * float(accuracy) == pytest.approx(
        numbers(page.locator("[data-panel=accuracy]").inner_text())[0], abs=0.03
    )
