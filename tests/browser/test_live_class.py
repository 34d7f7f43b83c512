"""A teacher and three phones, in Chromium."""

import re

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from hands import (
    OVERFLOWING,
    button,
    chart,
    download,
    on_pad,
    place,
    sees,
    settled,
    slider,
    swipe,
)
from playwright.sync_api import expect

from benchmarks.first_visit import megabytes
from benchmarks.serving import serve

WALL = {"width": 1280, "height": 720}
OUTAGE = "WebSocket|ERR_CONNECTION"


def start(visit, link, students, **options):
    wall = visit(f"lessons?lesson={link}", viewport=WALL, reduced_motion="reduce", **options)
    button(wall, "Start a class").click()
    code = wall.locator("[data-class-code]").get_attribute("data-class-code")
    phones = [visit(f"join?code={code}", phone=True, **options) for _ in range(students)]
    in_view(wall, f"{students} joined")
    return wall, code, phones


def presenter_of(wall):
    with wall.context.expect_page() as opened:
        wall.get_by_role("link", name="Open the presenter view").click()
    return opened.value


def in_view(page, words):
    expect(page.get_by_text(words).first).to_be_in_viewport(ratio=0.99)


def go_to(presenter, chapter, words):
    button(presenter, "Chapters").click()
    button(presenter, chapter).click()
    sees(presenter, re.compile(f"1 of \\d+ · {chapter}"))
    while words not in presenter.locator(".lesson-words").first.inner_text():
        before = presenter.locator(".desk").inner_text()
        presenter.keyboard.press("PageDown")
        expect(presenter.locator(".desk")).not_to_have_text(before, use_inner_text=True)


def answer(wall, phones, attempt):
    for number, phone in enumerate(phones):
        expect(phone.locator("[data-control=send]")).to_be_in_viewport(ratio=1)
        settled(phone, 100)
        attempt(phone, number)
        phone.locator("[data-control=send]").tap()
        in_view(phone, re.compile("Sent"))
    in_view(wall, "3 of 3 answered")


def reveal(wall, phones, on_the_wall, on_a_phone):
    expect(wall.get_by_text(on_the_wall)).to_have_count(0)
    wall.keyboard.press("PageDown")
    in_view(wall, on_the_wall)
    for phone in phones:
        in_view(phone, on_a_phone)
        in_view(phone, re.compile(r"^you( \+ \d)?$|\(yours\)"))
    for page in (wall, phones[0]):
        settled(page)
        assert page.evaluate(OVERFLOWING) == []


def test_a_vote_a_line_a_digit_and_a_goal(visit):
    wall, _, phones = start(visit, "classify&chapter=step-size&slide=7", 3)
    in_view(wall, "make class")
    expect(wall.get_by_role("img", name="QR code")).to_have_count(0)
    presenter = presenter_of(wall)
    wall.keyboard.press("PageDown")
    for choices in (["sooner", "for ever", "flies off"], ["flies off"] * 3):
        for phone, choice in zip(phones, choices, strict=True):
            phone.get_by_role("button", name=choice).tap()
        in_view(wall, "3 of 3 answered")
        expect(wall.locator(".count")).to_have_count(0)
        in_view(presenter, "It flies off")
        button(wall, "Reveal").click()
        expect(wall.locator(".count").last).to_be_in_viewport(ratio=1)
        expect(wall.get_by_text("✓")).to_have_count(0)
        if "sooner" in choices:
            button(wall, "Ask again").click()
    reveal(wall, phones, "100% chose D, against 33% at first", "that is right")

    wall.keyboard.press("PageDown")
    sees(phones[0], "fewest steps")
    answer(wall, phones, lambda phone, n: slider(phone, "α").fill(str(30 + 7 * n)))
    reveal(wall, phones, "The fastest took", re.compile(r"place \d of 3"))

    def draw_a_line(phone, n):
        points = chart(phone, "The points")
        swipe(phone, [place(points, -2 + n, 2), place(points, 0, 0), place(points, 1, -2)])

    go_to(presenter, "When a line is not enough", "Drag across")
    sees(phones[0], "Drag across")
    answer(wall, phones, draw_a_line)
    reveal(wall, phones, "Of 3 lines", "of the training points wrong")
    in_view(wall, "the machine")

    go_to(presenter, "When a line is not enough", "Draw the digit")
    in_view(phones[0], "Draw a 7")
    seven = [(80, 60), (150, 60), (220, 60), (175, 160), (130, 260)]
    answer(wall, phones, lambda phone, n: swipe(phone, on_pad(phone, seven)))
    presenter.get_by_role("button", name="Hide drawing 3").click()
    expect(presenter.locator(".drawings [aria-pressed=true]")).to_have_count(1)
    reveal(wall, phones[:2], "Of 2 digits, 1 fooled no model", "of the models read your")
    in_view(wall, "4 as 7")
    assert download(presenter, "Download the answers").count(b"\n") == 1 + 3 * 5


def test_a_sketch_a_sample_and_a_sealed_test(visit):
    wall, _, phones = start(visit, "fit&chapter=generalising", 3, color_scheme="dark")
    presenter = presenter_of(wall)
    button(wall, "Go to the slide").click()

    def sketch(phone, n):
        points, x = chart(phone, "The points"), np.linspace(-0.06, 1, 9)
        swipe(phone, [place(points, at, (0.6 + 0.2 * n) * np.sin(6.3 * at)) for at in x])

    answer(wall, phones, sketch)
    phones[0].reload()
    in_view(phones[0], "Sent")
    reveal(wall, phones, "a typical sketch is off", "Your curve misses")

    go_to(presenter, "Variance and bias", "neighbour")
    sees(phones[0], "neighbour")
    answer(wall, phones, lambda phone, n: None)
    reveal(wall, phones, "At M = 9 the fits’ variance", "Your fit lies")
    in_view(wall, "3 fits")

    go_to(presenter, "Choosing by validation", "Your turn")
    sees(phones[0], "Your turn")
    answer(wall, phones, lambda phone, n: slider(phone, "Degree M").fill(str(3 + 3 * n)))
    reveal(wall, phones, "The winner scored", "on the test set")

    for page in (wall, presenter, phones[0]):
        found = Axe().run(page).response["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []
    button(presenter, "End the class").click()
    button(presenter, "End it and delete it").click()
    for page in (wall, *phones):
        in_view(page, "This class has ended")


def test_a_code_is_typed_and_the_teachers_phone_takes_control(visit):
    wall, code, _ = start(visit, "fit&chapter=measures", 0)
    student, remote = visit("join", phone=True), visit(f"present?code={code}", phone=True)
    for typed, words in [("aaaaa", "There is no class"), (code.lower(), "Is it a good one?")]:
        student.get_by_role("textbox").fill(typed)
        expect(button(student, "Join")).to_be_in_viewport(ratio=1)
        student.keyboard.press("Enter")
        in_view(student, words)
    wall.get_by_role("textbox").fill(remote.locator("[data-pass]").inner_text())
    button(wall, "Give it control").click()
    in_view(remote, "A test for a rare disease")
    button(remote, "Go to the slide").tap()
    in_view(wall, "0 of 1 answered")
    copied = visit(wall.url.split("/", 3)[3], waits=False)
    copied.wait_for_url(re.compile("/join"))


def test_behind_a_public_address_the_wall_has_a_large_qr_code(browser, server):
    """The page says that it was reached at another address. Nothing is asked of that one."""
    with browser.new_page(viewport=WALL) as wall:
        wall.add_init_script("""const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) {
                send.call(this, text.replace(location.origin, "https://ml.example.edu")) }""")
        wall.goto(f"{server.url}/lessons?lesson=fit")
        button(wall, "Start a class").click()
        code = wall.get_by_role("img", name="A QR code of https://ml.example.edu/join?code=")
        expect(code).to_be_in_viewport(ratio=1)
        assert code.bounding_box()["height"] > 0.65 * 720
        assert wall.evaluate(OVERFLOWING) == []


def test_a_class_goes_on_unaided_after_its_server_is_killed(visit, tmp_path):
    database = {"CHALKBOARD_DATABASE": f"sqlite:///{tmp_path}/classes"}
    with serve(**database) as first:
        wall, _, phones = start(visit, "fit&chapter=measures", 2, at=first.url, tolerated=OUTAGE)
        wall.keyboard.press("PageDown")
        phones[0].get_by_role("button", name="useless").tap()
        in_view(phones[0], "Sent: C")
    phones[1].get_by_role("button", name="very good").tap()
    in_view(phones[1], "The connection is lost")
    with serve(port=first.port, **database):
        in_view(phones[1], "Sent: A")
        in_view(wall, "2 of 2 answered")
        for _ in range(2):
            wall.keyboard.press("PageDown")
        in_view(phones[0], "that is right")
        for page in (wall, *phones):
            page.close()


def test_a_phone_joins_and_votes_in_under_150_kilobytes(visit, browser, server):
    wall, code, _ = start(visit, "classify&chapter=step-size&slide=7", 0)
    assert megabytes(browser, f"{server.url}/join?code={code}", "text=It flies off") < 0.15
    in_view(wall, "1 of 1 answered")
