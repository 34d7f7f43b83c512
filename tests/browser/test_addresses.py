"""Back, Reset, the menu, Share, the theme and the focus all end up in the right place."""

import re
import sys

import pytest
from hands import button, chart, link, place, sees, settled, slider
from playwright.sync_api import expect

from benchmarks.serving import ROOT, serve


def steps(page):
    settled(page)
    return page.evaluate("history.length")


def test_sliders_add_no_step_and_a_change_of_page_adds_one(visit):
    page = visit("curve-fitting?M=2&hide=seed")
    first = steps(page)
    for _ in range(3):
        slider(page, "Degree M").press("ArrowRight")
    page.wait_for_url(re.compile("M=5"))
    assert steps(page) == first
    page.get_by_role("link", name="Train").click()
    page.get_by_role("combobox", name="Hypothesis class").select_option("32")
    page.wait_for_url(re.compile(r"train\?hidden=32$"))
    page.get_by_role("link", name="Draw").click()
    sees(page, "I read a 3")
    assert steps(page) == first + 2

    page.go_back()
    expect(page.get_by_role("combobox", name="Hypothesis class")).to_have_value("32")
    page.go_back()
    expect(slider(page, "Degree M")).to_have_value("5")
    expect(slider(page, "Seed")).to_have_count(0)
    assert link(page) == {"M": "5", "hide": "seed"}
    page.go_forward()
    expect(page.get_by_role("heading", name="Train on MNIST")).to_be_visible()


def test_back_leaves_a_chapters_short_link_and_walks_a_lesson_backwards(visit):
    page = visit("boundaries?model=hand")
    page.goto(page.url.replace("boundaries?model=hand", "lessons?lesson=fit&chapter=degree"))
    sees(page, "1 of 6")
    button(page, "Reveal").click()
    sees(page, "Train RMSE 0.187")
    page.get_by_role("link", name="Open in the playground").click()
    page.get_by_role("link", name="Draw").click()
    sees(page, "I read a 3")
    for words in ("Back to the lesson", "2 of 6", "1 of 6", "Your line gets"):
        page.go_back()
        sees(page, words)


def test_reset_returns_to_the_link_as_it_was_opened_even_after_a_reload(visit):
    page = visit("curve-fitting?M=9&N=30&hide=N")
    slider(page, "Degree M").fill("2")
    page.wait_for_url(re.compile("M=2"))
    page.reload()
    button(page, "Reset").click()
    expect(slider(page, "Degree M")).to_have_value("9")
    assert link(page) == {"M": "9", "N": "30", "hide": "N"}


def test_points_that_a_slider_sweeps_away_come_back(visit):
    page = visit("curve-fitting?more=true")
    settled(page)
    page.mouse.click(*place(chart(page, "The points and the fit"), 0.5, 1.5))
    page.wait_for_url(re.compile("added="))
    edited = link(page)
    for bring_back in (button(page, "Undo").click, page.go_back):
        slider(page, "Points N").press("End")
        page.wait_for_url(re.compile("N=10000&more=true$"))
        expect(page.get_by_text("placed by hand were cleared")).to_be_in_viewport()
        bring_back()
        expect(slider(page, "Points N")).to_have_attribute("aria-valuetext", "10")
        assert link(page) == edited
        expect(page.get_by_text("placed by hand were cleared")).to_have_count(0)


def test_drawing_for_a_model_stays_on_the_projector(visit):
    page = visit("train?examples=100&hidden=32&projector=true")
    button(page, "Start").click()
    button(page, "Draw for this model").click()
    sees(page, "Your model gives it")
    assert link(page)["projector"] == "true"


def test_the_dark_theme_follows_to_other_addresses(visit):
    page = visit("curve-fitting")
    ink = "chart => getComputedStyle(chart.querySelector('.xtitle')).fill"
    light = chart(page, "The points and the fit").evaluate(ink)
    page.get_by_test_id("stMainMenu").locator("button").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.wait_for_function(
        f"([c, was]) => ({ink})(c) !== was", arg=[chart(page, "The points").element_handle(), light]
    )
    dark = chart(page, "The points and the fit").evaluate(ink)
    for address in ("regression", "stage?page=regression"):
        page.goto(page.url.rsplit("/", 1)[0] + f"/{address}")
        assert chart(page, "The line").evaluate(ink) == dark


@pytest.mark.parametrize("name", ["Save", "Share", "Help"])
def test_the_keyboard_goes_into_a_popover_and_comes_back(visit, name):
    page = visit("curve-fitting")
    settled(page)
    button(page, name).press("Enter")
    body = page.get_by_test_id("stPopoverBody")
    expect(body).to_contain_text(re.compile("Chart|machine|Symbols"))
    expect(body).to_be_focused()
    if name != "Help":
        expect(body.get_by_role("combobox").first).to_be_visible()
        page.keyboard.press("Tab")
        expect(body.locator(":focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(button(page, name)).to_be_focused()


def test_the_focus_stays_on_start_and_on_next(visit):
    page = visit("train?hidden=32&epochs=100&batch=32&alpha=0.05")
    button(page, "Start").press("Enter")
    expect(button(page, "Pause")).to_be_focused()
    page = visit("lessons?lesson=classify&chapter=rules&slide=4")
    button(page, "Reveal").press("Enter")
    for words in ("5 of", "6 of"):  # the second is of another playground
        sees(page, words)
        settled(page)
        expect(page.locator("[data-control=next]")).to_be_focused()
        page.keyboard.press("Enter")
    page = visit("lessons?lesson=fit&chapter=least-squares")  # a question that takes an answer
    button(page, "Reveal").press("Enter")
    expect(button(page, "Next")).to_be_focused()


def shared_link(page):
    button(page, "Share").click()
    return page.locator("code", has_text=re.compile("^http")).inner_text().strip()


def test_share_has_the_latest_settings_and_no_projector(visit, server):
    page = visit("curve-fitting?projector=true")
    slider(page, "Degree M").fill("9")
    button(page, "Share").click()
    expect(page.locator("code").first).to_have_text(f"{server.url}/curve-fitting?M=9")


def test_under_a_base_path_the_home_page_and_a_frame_share_a_living_link(visit):
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
    with serve([*command, "--server.baseUrlPath=ml"]) as server:
        page = visit("ml/", at=server.url)
        assert shared_link(page) == f"{server.url}/ml/"
        page.keyboard.press("Escape")
        page.get_by_role("link", name="Gradient descent").click()
        chart(page, "Paths")
        assert page.url == f"{server.url}/ml/gradient-descent"
        page.set_content(
            f'<iframe src="{server.url}/ml/regression?embed=true" width=900 height=700>'
        )
        assert shared_link(page.frame_locator("iframe")) == f"{server.url}/ml/regression"
        page.goto(f"{server.url}/ml/stage?page=gradient-descent&step=37")
        sees(page, "Step 37")
        page.close()


def test_over_plain_http_copy_works_and_the_camera_says_why_not(visit):
    page = visit("draw")
    page.add_init_script("""delete Navigator.prototype.clipboard;
        Object.defineProperty(window, "isSecureContext", { value: false });
        addEventListener("copy", ({ target }) => (window.copied = target.value))""")
    page.reload()
    url = shared_link(page)
    page.get_by_test_id("stCode").first.hover()
    page.get_by_role("button", name="Copy").first.click()
    assert page.wait_for_function("window.copied").json_value() == url
    page.keyboard.press("Escape")
    button(page, "Load").click()
    page.get_by_text("Use this computer’s camera").click()
    expect(page.get_by_text("only over HTTPS")).to_be_visible()


def test_the_menu_returns_to_a_shared_link_with_its_controls_still_hidden(visit):
    page = visit("curve-fitting?M=9&hide=M")
    slider(page, "Noise σ").press("End")
    page.wait_for_url(re.compile("noise=1"))
    for name, words in [("Draw", "I read a"), ("Curve fitting", "Train RMSE")]:
        page.get_by_role("link", name=name).click()
        sees(page, words)
    assert link(page) == {"M": "9", "noise": "1", "hide": "M"}
    button(page, "Reset").click()
    page.wait_for_url(re.compile(r"\?M=9&hide=M$"))


def test_a_quick_clicker_loses_no_press_across_pages(visit):
    page = visit("lessons?lesson=classify")
    sees(page, "1 of 6")
    settled(page)
    for _ in range(8):
        page.keyboard.press("PageDown")
        page.wait_for_timeout(100)
    page.wait_for_url(re.compile("chapter=classes&slide=3"))


def test_on_a_projector_a_bad_formula_keeps_the_focus(visit):
    page = visit("gradient-descent?surface=formula&projector=true")
    box = page.get_by_role("textbox")
    for formula, refusals in [("x +", 1), ("x^2 + y^2", 0)]:
        box.fill(formula)
        box.press("Enter")
        expect(page.locator(".refusal")).to_have_count(refusals)
        expect(box).to_be_focused()


def test_save_pauses_playback_and_saves_that_frame(visit):
    page = visit("boundaries?speed=2")
    expect(button(page, "Pause")).to_be_visible()
    button(page, "Save").click()
    page.wait_for_url(re.compile("frame="))
    step = page.locator(".live-player .live-readout").inner_text().split()[1]
    page.get_by_text("Read the script").click()
    expect(page.get_by_test_id("stCode")).to_contain_text(f"steps = {step}  #")
