"""A notebook that is downloaded in the browser runs in Jupyter, and prints what the page shows."""

import re
from io import BytesIO
from pathlib import Path
from urllib.request import urlopen
from zipfile import ZipFile

import nbformat
import pytest
from hands import button, download, drag, on_pad, sees, settled, upload
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from playwright.sync_api import expect

from classroom.lessons.format import shipped

FLATS = (Path(__file__).parents[1] / "data" / "flats.csv").read_bytes()
NO_CHALKBOARD = """from importlib.util import find_spec
assert not any(map(find_spec, ["engine", "ml_chalkboard"]))"""


@pytest.fixture
def in_jupyter(tmp_path, monkeypatch):
    for name in ("PYTHONPATH", "MPLBACKEND"):  # importing Streamlit sets the second
        monkeypatch.delenv(name, raising=False)

    def run(archive):
        ZipFile(BytesIO(archive)).extractall(tmp_path)
        [file] = tmp_path.glob("*.ipynb")
        notebook = nbformat.read(file, as_version=4)
        nbformat.validate(notebook)
        notebook.cells.insert(0, nbformat.v4.new_code_cell(NO_CHALKBOARD))
        NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        assert any("image/png" in output.get("data", {}) for output in outputs)
        return "".join(output.get("text", "") for output in outputs)

    return run


@pytest.fixture
def printed(in_jupyter):
    def run(page, pattern):
        settled(page)
        button(page, "Save").click()
        expect(button(page, "A notebook that reproduces this")).to_be_in_viewport()
        found = re.findall(pattern, in_jupyter(download(page, "A notebook that reproduces this")))
        assert found
        return [*map(float, found)]

    return run


def numbers(words):
    return [float(n.replace(",", "").replace("−", "-")) for n in re.findall(r"−?\d[\d,.]*", words)]


def test_curve_fitting_on_a_visitors_table(visit, printed):
    page = visit("curve-fitting?data=own")
    upload(page, "flats.csv", FLATS)
    shown = numbers(page.locator(".errors").inner_text())
    assert printed(page, r"RMSE (\S+)") == pytest.approx(shown, rel=1e-3)


def test_regression(visit, printed):
    page = visit("regression?more=true&data=diabetes&features=bmi,age,sex&ln_lambda=3&duplicate=1")
    errors = page.locator(".compact", has_text="RMSE")
    errors.wait_for()
    shown = numbers(" ".join(errors.locator("tr + tr td:last-child").all_inner_texts()))
    assert printed(page, r"RMSE (\S+)") == pytest.approx(shown, rel=1e-3)


def test_gradient_descent(visit, printed):
    page = visit("gradient-descent?surface=formula&f=x²%2Bxy%2By^4&runs=1&optimizer_1=adam&step=9")
    settled(page)
    head = page.locator(".js-plotly-plot").first.evaluate("plot => plot.data.at(-1).x[0]")
    assert printed(page, r"is at \((\S+),") == pytest.approx([head], rel=1e-5)


def test_boundaries(visit, printed):
    page = visit("boundaries?data=spirals&frame=7")
    shown = numbers(page.locator(".sentence").inner_text())
    assert printed(page, r"error (\S+)%") == shown


def test_draw(visit, printed):
    page = visit("draw?more=true&model=pixels")
    sees(page, "I read a")
    drag(page, on_pad(page, [(80, 60), (220, 90), (130, 260), (200, 240)]))
    z = printed(page, r"\d: (\S+)%")
    shown = numbers(" ".join(page.locator(".speaking em").all_inner_texts()))
    assert z == pytest.approx(shown, abs=0.11)


def test_a_stopped_run(visit, printed):
    page = visit("train?epochs=50&examples=10000")
    button(page, "Start").click()
    sees(page, "Running at epoch")
    button(page, "Stop").click()
    shown = numbers(page.locator("[data-panel=accuracy]").inner_text())
    assert printed(page, r"accuracy (\S+)%") == pytest.approx(shown[:1], abs=0.011)


def follow(page, link):
    expect(link).to_be_in_viewport()
    with page.expect_download() as waiting:
        link.click()
    return waiting.value.path().read_bytes()


@pytest.mark.parametrize("lesson", ["classify", "fit"])
def test_a_lessons_last_slide_gives_its_lab_with_the_gaps_open(visit, in_jupyter, lesson):
    last = shipped(lesson).chapters[-1]
    page = visit(
        f"lessons?lesson={lesson}&chapter={last.name}&slide={len(last.slides)}", phone=True
    )
    with pytest.raises(CellExecutionError, match=r"Not yet\. There is still a gap"):
        in_jupyter(follow(page, page.get_by_role("link", name="Download the lab")))
    expect(button(page, "Finish")).to_be_in_viewport()


@pytest.mark.parametrize(("number", "ending"), [(0, "7.97%."), (1, "the end of the lab.")])
def test_the_list_of_lessons_gives_the_solutions(visit, in_jupyter, number, ending):
    page = visit("lessons", viewport={"width": 1366, "height": 900})
    archive = follow(page, page.get_by_role("button", name="Its solution").nth(number))
    assert in_jupyter(archive).strip().endswith(ending)


def test_there_are_no_other_labs(server):
    with pytest.raises(OSError, match="404"):
        urlopen(f"{server.url}/labs/other.zip")
