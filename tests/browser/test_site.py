"""A published site, under a sub-path of a plain file server."""

import gzip
import json
import re
from types import SimpleNamespace
from urllib.parse import urlencode
from zipfile import ZipFile

import numpy as np
import pytest
from authoring import DESK, a_photo, add_the_view, open_tab, open_the_editor, press, write
from hands import (
    DRAWN,
    OVERFLOWING,
    button,
    chart,
    choose,
    download,
    drag,
    on_pad,
    place,
    sees,
    settled,
    show_more,
    slider,
    upload,
    wait_for_change,
)
from installing import built_wheel, installed, run
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from visiting import Visit, parts, text

from benchmarks.serving import ROOT, serve_files
from classroom.lessons.format import SHIPPED, shipped
from classroom.lessons.places import Place
from stage.conversation import Reply

pytestmark = pytest.mark.usefixtures("npm")
TRAIL = [[x / 10, 0.6 - x / 10] for x in range(11)]
ASK = """async message => {
    const { stage } = await import(document.querySelector("script[src*=live][type=module]").src);
    return (await stage.channel.ask(message)).text;
}"""


@pytest.fixture
def site(visit, host):
    return lambda link, **options: visit(link, at=host.url, **options)


def with_python(page):
    page.wait_for_selector(".with-python", timeout=90_000)
    return page


def test_a_lesson_from_the_editor_is_published_by_the_installed_command_and_finished(
    visit, tmp_path
):
    page = visit("regression?data=own", **DESK)
    rows = "".join(f"{n},{2 * n + n % 3}\n" for n in range(20))
    upload(page, "beans.csv", f"days,height\n{rows}".encode())
    sees(page, "Your squares add up to")
    add_the_view(page, "Beans grow.")
    open_the_editor(page)
    write(page, "Your note", "A private note.")
    open_tab(page, "Question")
    write(page, "Question", "Where does the line go?")
    write(page, "The answer, after Reveal", "Through the middle.")
    write(page, "Settings that change", "solved = true")
    settled(page)
    choose(page, "How students answer", "Place a line")
    press(page, "Add a step of words")
    open_tab(page, "Words")
    write(page, "What the class reads", "And here is one.")
    open_tab(page, "Picture")
    upload(page, "disc.jpg", a_photo())
    write(page, "Its caption", "A bean")
    (tmp_path / "beans.toml").write_bytes(download(page, "Download"))

    programs = installed(built_wheel(tmp_path), tmp_path)
    run(programs / "ml-chalkboard", "publish", "www/my course", "beans.toml", cwd=tmp_path)
    with serve_files(tmp_path / "www") as server:
        student = visit("my%20course/", at=server.url)
        student.get_by_role("link", name="First chapter").click()
        line = chart(student, "The line")
        expect(line).to_contain_text("height")
        with_python(student)
        drag(student, [place(line, 17, 25), place(line, 17, 36)])
        settled(student)
        button(student, "Check").click()
        expect(student.locator(".answering [role=status]")).to_contain_text("squares")
        button(student, "Reveal").click()
        sees(student, "Through the middle.")
        sees(student, "Yours")
        button(student, "Next").click()
        expect(student.get_by_role("img", name="A bean")).to_be_in_viewport()
        assert student.evaluate(OVERFLOWING) == []
        button(student, "Finish").click()
        expect(student.get_by_role("heading", name="My lesson")).to_be_visible()
        assert "mnist/" not in server.log.read_text()
        student.close()


def drawn_numbers(app):
    """Return the places of every chart's points, but for contours, which rounding may reorder."""
    traces = (trace for found in parts(app, "Chart") for trace in found["data"])
    values = (np.ravel(trace[axis]) for trace in traces for axis in "xy" if axis in trace)
    return [each.astype(float) for each in values if each.dtype.kind in "fi" and len(each) < 400]


def answered(app, slide):
    """Have a try, check it and reveal it. Return what is said at each."""
    if slide.way.panel or slide.way.drawn:
        trail = [[80, 60], [220, 60], [130, 260]] if slide.page == "draw" else TRAIL
        app.drag(slide.way.panel or "pad", trail, id="mine")
    [send, *_] = (each for each in parts(app, "Button") if each["name"] == "send")
    said = text(app.send({"press": "send", "verb": send["verb"]}))
    assert app.reply["notice"] == ""
    return said, text(app.send({"press": "next", "verb": ""}))


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_slide_and_answer_has_the_servers_figures(site, name):
    page = with_python(site(""))
    worker = SimpleNamespace(answer=lambda message: Reply(page.evaluate(ASK, vars(message))))
    lesson, there, here = shipped(name), None, None
    for number, slide in enumerate(lesson.slides):
        link = urlencode(Place.numbered(name, lesson, number).link())
        there = there or Visit("lessons", link, bare=True, conversation=worker)
        here = here or Visit("lessons", link, bare=True)
        for app in (there, here):
            app.link = link
            app.send(None)
        if any(panel.timed for panel in here.showing.shown):  # a stopwatch differs by machine
            assert "Times are for 50 rows" in text(there)
            continue
        assert text(there) == text(here), link
        for ours, theirs in zip(drawn_numbers(there), drawn_numbers(here), strict=True):
            size = np.nanmax(abs(theirs), initial=0)
            assert_allclose(ours, theirs, atol=2e-3 * size, err_msg=link)
        if slide.way and not slide.reveals:
            assert answered(there, slide) == answered(here, slide), link


def test_the_first_picture_and_its_slider_work_before_python_has_loaded(browser, host):
    with browser.new_context(reduced_motion="reduce") as context:
        held = []
        context.route("**/python/*.bin", lambda route: held.append(route))
        page = context.new_page()
        page.goto(f"{host.url}/index.html?lesson=fit&chapter=degree&theme=dark")
        expect(page.get_by_role("progressbar")).to_be_in_viewport()
        button(page, "Reveal").click()
        sees(page, "Train RMSE 0.187")
        before = (fit := chart(page, "The points and the fit")).evaluate(DRAWN)
        slider(page, "Degree M").press("End")
        wait_for_change(fit, before)
        sees(page, "Train RMSE 0.000")
        expect(page.locator("html")).not_to_have_class(re.compile("behind"))
        drag(page, [place(fit, 0.5, 1.5)])  # a new point needs Python, so the picture is dimmed
        expect(page.locator("html")).to_have_class(re.compile("behind"))
        for route in held:
            route.continue_()
        context.unroute_all()
        with_python(page).wait_for_url(re.compile("M=15.*added="))
        assert "theme=dark" in page.url
        expect(page.get_by_role("progressbar")).to_be_hidden()


@pytest.mark.parametrize(
    ("binary", "words"),
    [
        ({"status": 503}, "Python could not be loaded"),
        ({"body": gzip.compress(b"\0asm\2\0\0\0")}, "This browser cannot run Python"),
    ],
    ids=["unreachable", "a newer WebAssembly"],
)
def test_if_python_cannot_start_it_says_so_and_the_slides_still_turn(browser, host, binary, words):
    with browser.new_context(reduced_motion="reduce") as context:
        context.route("**/python/wasm-*.bin", lambda route: route.fulfill(**binary))
        page = context.new_page()
        page.goto(f"{host.url}/?lesson=fit&chapter=degree")
        drag(page, [place(chart(page, "The points and the fit"), 0.5, 1.5)])
        expect(page.get_by_text(words)).to_be_in_viewport(ratio=1)
        button(page, "Reveal").click()
        sees(page, "Train RMSE 0.187")


def test_the_playgrounds_work_and_mnist_comes_only_when_it_is_needed(site):
    page = site("", reduced_motion="reduce")
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))

    def go_to(name):
        if page.locator(".site-title").count():
            page.get_by_role("link", name="← Chalkboard").click()
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", name=name, exact=True)).to_be_in_viewport()
        settled(page)
        assert page.evaluate(OVERFLOWING) == []

    with_python(page)
    go_to("Draw")
    drag(page, on_pad(page, [(80, 60), (220, 60), (130, 260)]))
    sees(page, "I read a 7")
    assert page.evaluate("Object.values(sessionStorage).join()").count("could not keep") == 0
    go_to("Gradient descent")
    show_more(page)
    button(page, "Optimizers").click()
    button(page, "Race all six").click()
    sees(page, "Adagrad, α =")
    go_to("Curve fitting")
    show_more(page)
    page.get_by_text("Your data").click()
    sees(page, "takes no uploads")
    go_to("Linear regression")
    go_to("Boundaries")
    assert not any("mnist/" in url for url in fetched)
    go_to("Train")
    button(page, "Start").click()
    expect(page.locator("main")).to_contain_text("Test accuracy 91.7", timeout=90_000)
    assert any("mnist/train_images" in url for url in fetched)
    assert download(page, "Download the weights").startswith(b"PK")
    button(page, "Draw for this model").click()
    expect(page.get_by_role("heading", name="Draw", exact=True)).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="← Chalkboard").click()
    with page.expect_download() as waiting:
        page.get_by_role("link", name="Download the lab").last.click()
    assert "least_squares_lab.ipynb" in ZipFile(waiting.value.path()).namelist()


def test_after_one_visit_it_works_offline(visit, host):
    with serve_files(host.folder) as server:
        page = visit("course/ml/", at=server.url, tolerated="ERR_|Failed to")
        expect(page.get_by_text("It now works offline")).to_be_attached(timeout=90_000)
    page.goto(f"{server.url}/course/ml/index.html?page=curve-fitting&panels=fit,errors&data=bishop")
    expect(page.locator("main")).to_contain_text("Train RMSE 0.187", timeout=90_000)
    chart(page, "The points and the fit")
    page.goto(f"{server.url}/course/ml/?page=train&panels=accuracy&ready=true")
    expect(page.locator("main")).to_contain_text("could not be fetched", timeout=90_000)


def test_it_works_in_another_servers_frame_and_says_how_to_serve_it_from_a_file(
    visit, host, tmp_path
):
    address = f"{host.url}/index.html?page=curve-fitting&panels=fit&controls=M&M=9"
    (tmp_path / "index.html").write_text(f'<iframe src="{address}" width=760 height=560></iframe>')
    (tmp_path / "favicon.ico").touch()
    with serve_files(tmp_path) as course:
        page = visit("", at=course.url, waits=False, tolerated="CORS|ERR_FAILED|Content Security")
        frame = page.frame_locator("iframe")
        expect(frame.locator("[data-panel=fit] .trace").first).to_be_attached(timeout=90_000)
        expect(frame.get_by_role("slider", name="Degree M")).to_have_value("9")
    page.goto((host.folder / "course" / "ml" / "index.html").as_uri())
    expect(page.get_by_text("python3 -m http.server")).to_be_in_viewport()


def test_it_carries_the_licences_and_names_no_other_host(host):
    folder = host.folder / "course" / "ml"
    licences = (folder / "licences.txt").read_text(encoding="utf-8")
    for words in ("Yann LeCun", "SIL OPEN FONT", "Plotly", "NumPy Developers", "Mozilla Public"):
        assert words in licences
    assert (ROOT / "LICENSE").read_text() in licences
    addresses = re.findall(r'(?:src|href)="(\w+:[^"]*)', (folder / "index.html").read_text("utf-8"))
    assert {a for a in addresses if not a.startswith("data:")} == {"http://localhost:8000/"}
    kept = json.loads(re.search(r"FILES = (.*);", (folder / "offline.js").read_text())[1])
    assert all((folder / path).is_file() for path in kept["ahead"] + kept["later"])
