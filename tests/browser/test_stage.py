import re
from functools import partial

import numpy as np
import pytest
from hands import (
    DRAWN,
    along,
    button,
    chart,
    choose,
    drag,
    link,
    messages_sent,
    place,
    sees,
    settled,
    show_more,
    swipe,
    wait_for_change,
)
from playwright.sync_api import expect

FIT_CHARTS = ["The points and the fit", "RMSE against M", "RMSE against ln λ"]


def step(page):
    return int(page.locator(".live-player .live-readout").inner_text().split()[1])


@pytest.mark.parametrize(
    ("label", "name", "asks"),
    [("Degree M", "M", False), ("ln λ", "ln_lambda", False), ("Noise σ", "noise", True)],
)
def test_charts_follow_the_thumb_and_the_link_follows_the_release(visit, label, name, asks):
    page = visit("curve-fitting?M=2&more=true")
    sent = messages_sent(page)
    charts, slider = (
        [chart(page, title) for title in FIT_CHARTS],
        page.get_by_role("slider", name=label),
    )
    settled(page)
    before, words, quiet = (
        [c.evaluate(DRAWN) for c in charts],
        page.locator(".errors").inner_text(),
        len(sent),
    )
    drag(page, [along(slider, 0.4), along(slider, 0.85)], lift=False)
    for found, drawn in zip(charts, before, strict=True):
        wait_for_change(found, drawn)
    expect(page.locator(".errors")).not_to_have_text(words)
    assert (len(sent) > quiet) == asks
    assert link(page) == {"M": "2", "more": "true"}
    settled(page)
    held = page.locator(".errors").inner_text(), page.locator(".weights").inner_text()
    page.mouse.up()
    page.wait_for_url(
        lambda url: url != page.url.split("?")[0] + "?M=2&more=true" and f"{name}=" in url
    )
    page.reload()
    sees(page, "Train RMSE")
    assert (page.locator(".errors").inner_text(), page.locator(".weights").inner_text()) == held


def test_a_sketch_lies_exactly_where_plotly_then_draws(visit):
    page = visit("gradient-descent?step=3")
    settled(page)
    chart(page, "Paths")
    markers = """() => [...document.querySelectorAll('.trace:not([style*="display: none"]) .point')]
        .map(point => point.getAttribute('transform').match(/[-\\d.]+/g).map(Number))"""
    sketched = page.locator(".live-player input").evaluate(
        "input => { input.value = 9; input.dispatchEvent(new Event('input')); return"
        f" [document.querySelectorAll('.sketch').length, ({markers})()] }}"
    )
    assert sketched[0] > 0
    expect(page.locator(".sketch")).to_have_count(0)
    np.testing.assert_allclose(sketched[1], page.evaluate(markers), atol=0.02)


def test_playback_runs_in_the_browser_and_pausing_tells_python_once(visit):
    page = visit("gradient-descent?runs=6&steps=500")
    sent = messages_sent(page)
    paths = chart(page, "Paths")
    settled(page)
    quiet = len(sent)
    for _ in range(3):
        wait_for_change(paths, paths.evaluate(DRAWN))
    assert len(sent) == quiet
    button(page, "Pause").click()
    paused = step(page)
    sees(page, f"from t = {paused} to")
    assert (len(sent), link(page)["step"]) == (quiet + 1, str(paused))
    page.locator("h1").click()
    page.keyboard.press("ArrowRight")
    sees(page, f"from t = {paused + 1} to")
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()


def test_reduced_motion_starts_at_rest(visit):
    page = visit("gradient-descent", reduced_motion="reduce")
    sees(page, "Step 60")
    expect(button(page, "Play")).to_be_visible()


@pytest.mark.parametrize("hand", ["mouse", "finger", "keyboard"])
def test_the_start_goes_where_it_is_put(visit, hand):
    page = visit("gradient-descent?step=5", phone=hand == "finger")
    paths, target = chart(page, "Paths"), (1.5, -1)
    settled(page)
    if hand == "keyboard":
        paths.focus()
        for key in ["ArrowRight"] * 12 + ["Enter"]:
            page.keyboard.press(key)
    else:
        (drag if hand == "mouse" else partial(swipe, hold=600))(
            page, [place(paths, 0, 1), place(paths, 1, 0), place(paths, *target)]
        )
    page.wait_for_url(re.compile("start="))
    start = [*map(float, link(page)["start"].split(","))]
    assert start[0] > 0.5 if hand == "keyboard" else start == pytest.approx(target, abs=0.04)


AFTER_A_FRAME = """plot => new Promise(requestAnimationFrame).then(() => {
    const { x, y, z } = plot._fullLayout.scene._scene.getCamera().eye;
    return [x, y, z].map(value => Math.round(1000 * value) / 1000);
})"""


def test_the_camera_stays_where_it_was_left(visit):
    page = visit("gradient-descent?view=3d&step=5")
    plot = page.get_by_role("img", name="3-D").locator(".js-plotly-plot")
    expect(plot.locator("canvas").first).to_be_visible()
    settled(page)

    def eye():
        """Return where the camera is once it has come to rest, which a busy machine delays."""
        places = []
        while len(places) < 3 or places[-1] != places[-3]:
            places.append(plot.evaluate(AFTER_A_FRAME))
            page.wait_for_timeout(100)
        return places[-1]

    first = eye()
    drag(page, [(300, 300), (350, 315)], lift=False)
    eye()
    page.mouse.move(420, 330, steps=4)
    page.mouse.up()
    turned = eye()
    page.get_by_role("slider", name="Rotation").press("ArrowRight")
    page.wait_for_url(re.compile("rotation=5"))
    settled(page)
    assert turned != pytest.approx(first, abs=0.05)
    assert eye() == pytest.approx(turned, abs=0.02)


def test_points_are_added_moved_and_removed(visit):
    page = visit("curve-fitting?data=bishop&M=9")
    fit = chart(page, FIT_CHARTS[0])
    settled(page)
    page.mouse.click(*place(fit, 0.5, 1.5))
    sees(page, "for 11 points")
    drag(page, [place(fit, 0.5, 1.5), place(fit, 0.6, -1.5)])
    page.wait_for_url(re.compile(r"added=0\.(6|59)[^_]*-1\.(5|49)"))
    page.mouse.click(*place(fit, 0.2222, 1.007))
    sees(page, "for 10 points")
    assert link(page)["removed"] == "2"


def test_a_tabs_own_slider_moves_the_main_picture_too(visit):
    page = visit("curve-fitting?tab=variance&more=true")
    settled(page)
    drag(
        page,
        [along(page.get_by_role("slider", name="Try another"), share) for share in (0.2, 0.6)],
        lift=False,
    )
    sees(page, "w₉")
    page.mouse.up()
    expect(page.get_by_role("slider", name="Degree M")).to_have_value("9")


def test_a_tap_on_the_map_chooses_both(visit):
    page = visit("curve-fitting?tab=choose")
    page.mouse.click(*place(chart(page, "Error by M"), -10, 7))
    page.wait_for_url(re.compile("M=7&ln_lambda=-10"))
    expect(page.get_by_role("slider", name="Degree M")).to_have_value("7")


def test_a_line_by_hand_and_then_by_formula(visit):
    page = visit("regression")
    line = chart(page, "The line")
    drag(page, [place(line, 4.5, 4), place(line, 4.5, 5.3)])
    page.wait_for_url(re.compile(r"tilt=[01]\."))
    button(page, "Let the formula finish").click()
    sees(page, "no others give a smaller sum")


def test_painted_points_are_learned(visit):
    page = visit("boundaries?data=painted&model=softmax")
    sees(page, "Drag on the picture to paint")
    settled(page)
    board = page.get_by_role("img", name="The points")
    drag(page, [place(board, -2, -2), place(board, -2, 2)], steps=20)
    page.wait_for_url(re.compile("points="))
    page.get_by_text("■ B").click()
    page.wait_for_url(re.compile("brush=1"))
    drag(page, [place(board, 2, -2), place(board, 2, 2)], steps=20)
    sees(page, "It gets 0.0% of the training points")


def test_a_digit_shows_under_the_pointer(visit):
    page = visit("boundaries?data=1-7&model=hand")
    points = chart(page, "The points")
    settled(page)
    points.locator(".scatterlayer .point").first.hover(force=True)
    expect(page.locator(".live-tip").first).to_be_visible()


def test_impatience_and_two_tabs(visit):
    page, other = visit("curve-fitting?M=1&more=true"), visit("curve-fitting?M=9")
    slider = page.get_by_role("slider", name="Degree M")
    for _ in range(6):
        slider.press("ArrowRight")
    page.get_by_text("Bishop’s ten").click()
    page.wait_for_url(re.compile("M=7&data=bishop"))
    for name in ["Gradient descent", "Boundaries", "Draw", "Gradient descent"]:
        page.get_by_role("link", name=name).click()
    sees(page, "Both runs step downhill")
    show_more(page)
    choose(page, "Surface", "A saddle")
    sees(page, "it gets away by step")
    page.get_by_role("link", name="Curve fitting").click()
    expect(slider).to_have_value("7")
    slider.press("ArrowRight")
    page.wait_for_url(re.compile("M=8"))
    expect(other.get_by_role("slider", name="Degree M")).to_have_value("9")


def test_a_drag_never_reruns_streamlit(visit):
    page, sent = visit("curve-fitting"), []
    page.on(
        "websocket", lambda ws: "stream" in ws.url and ws.on("framesent", lambda _: sent.append(1))
    )
    page.reload()
    chart(page, FIT_CHARTS[0])
    settled(page)
    before = len(sent)
    drag(page, [along(page.get_by_role("slider", name="Noise σ"), share) for share in (0.3, 0.9)])
    page.wait_for_url(re.compile("noise=0.9"))
    settled(page)
    assert len(sent) == before > 0


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("regression", "The line"),
        ("curve-fitting?tab=choose", "Error by M"),
        ("regression?data=plane", "The plane"),
    ],
)
def test_a_swipe_on_a_chart_scrolls_the_page_and_changes_nothing(visit, address, name):
    page = visit(address, phone=True)
    found = page.get_by_role("img", name=name)
    settled(page)
    found.scroll_into_view_if_needed()
    box, before = found.bounding_box(), link(page)
    scrolled = page.get_by_test_id("stMain").evaluate("main => main.scrollTop")
    x, y, way = box["x"] + 200, box["y"] + 110, 1 if scrolled else -1
    swipe(page, [(x, y + way * down) for down in range(0, 100, 12)])
    settled(page)
    assert abs(page.get_by_test_id("stMain").evaluate("main => main.scrollTop") - scrolled) > 40
    assert link(page) == before


def test_a_finger_that_rests_first_drags_upwards(visit):
    page = visit("regression", phone=True)
    x, y = place(chart(page, "The line"), 2.4, 3)
    swipe(page, [(x, y - up) for up in range(0, 100, 12)], hold=600)
    page.wait_for_url(re.compile("lift="))
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0


def test_a_stroke_keeps_its_brush_when_another_is_chosen_at_once(visit):
    page = visit("boundaries?data=painted&model=softmax")
    settled(page)
    board = page.get_by_role("img", name="The points")
    drag(page, [place(board, -2, -2), place(board, -2, 2)], lift=False)
    page.evaluate("""() => addEventListener("pointerup", () =>
        document.querySelector("[data-control=brush] input[value='1']").click())""")
    page.mouse.up()
    page.wait_for_url(re.compile("brush=1"))
    assert {point[-1] for point in link(page)["points"].split("_")} == {"0"}


def test_a_tab_comes_into_view_when_it_is_chosen(visit):
    page = visit("regression?more=true")
    page.get_by_role("tab", name="The column of ones").click()
    expect(page.locator("[data-panel=design]")).to_be_in_viewport(ratio=0.9)
