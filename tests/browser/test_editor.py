"""A teacher makes a lesson by showing it, and it is theirs alone until they share it."""

import re
import tomllib
from pathlib import Path

from authoring import (
    DESK,
    a_photo,
    add_the_view,
    open_tab,
    open_the_editor,
    press,
    preview,
    steps,
    write,
)
from hands import button, choose, download, drag, on_pad, sees, settled, slider, upload
from playwright.sync_api import expect

from benchmarks.serving import serve
from classroom.lessons.format import source

DATA = Path(__file__).parents[1] / "data"


def test_a_view_becomes_a_question_with_a_reveal_and_is_taught_at_once(visit):
    page = visit("curve-fitting?data=bishop&M=3", **DESK)
    add_the_view(page, "Ten points, and $M = 3$.")
    page.keyboard.press("Escape")
    slider(page, "Degree M").press("End")
    page.wait_for_url(re.compile("M=15"))
    add_the_view(page, use="A step’s picture after Reveal", Question="Is more better?")
    open_the_editor(page)
    expect(preview(page).get_by_text("Is more better?")).to_be_visible()
    expect(page.locator(".preview")).to_be_in_viewport(ratio=1)

    write(page, "What the class reads", "A **cubic** <script>alert(1)</script>")
    expect(preview(page).locator("strong")).to_have_text("cubic")
    expect(preview(page)).to_contain_text("<script>alert(1)</script>")
    write(page, "Your note", "For my eyes.")
    open_tab(page, "Question")
    choose(page, "How students answer", "Vote")
    sees(page, "a vote needs 2 to 6 choices")
    write(page, "Choices", "Yes\nNo")
    choose(page, "The right one", "B")
    expect(preview(page).get_by_role("button", name="No")).to_be_visible()
    page.get_by_text("After Reveal", exact=True).click()
    expect(preview(page).get_by_role("slider", name="Degree M")).to_have_value("15")
    expect(preview(page)).not_to_contain_text("For my eyes")

    [step] = tomllib.loads(download(page, "Download").decode())["chapter"][0]["step"]
    assert (step["set"], step["then"]) == ({"data": "bishop"}, {"M": 15})
    assert step["answer"] == {"kind": "vote", "choices": ["Yes", "No"], "right": "B"}

    page.get_by_role("link", name="Present it").click()
    button(page, "Start a class").click()
    code = page.locator("[data-class-code]").first.get_attribute("data-class-code")
    phone = visit(f"join?code={code}", phone=True)
    phone.get_by_role("button", name="No").click()
    sees(phone, "Sent: B")
    sees(visit("lessons?lesson=mine"), "this browser has none")


def test_a_copy_is_reordered_undone_and_outlasts_a_reload_and_a_restart(visit, tmp_path):
    database = {"CHALKBOARD_DATABASE": f"sqlite:///{tmp_path}/classes"}
    with serve(**database) as first:
        page = visit("lessons", at=first.url, tolerated="WebSocket|ERR_|Client Error|fetch", **DESK)
        page.get_by_text("Write your own lesson").click()
        press(page, "Copy “Fitting and generalising”")
        page.get_by_role("link", name="Edit it").click()
        assert download(page, "Download") == source("fit")
        expect(steps(page).first).to_be_visible()
        before = steps(page).all_inner_texts()
        press(page, "Later")
        expect(steps(page).nth(1)).to_contain_text(before[0][4:])
        press(page, "Remove")
        expect(steps(page)).to_have_count(len(before) - 1)
        press(page, "Undo")
        expect(steps(page)).to_have_count(len(before))
        kept = download(page, "Download")
        page.reload()
        expect(steps(page).nth(1)).to_contain_text(before[0][4:])
        page.goto("about:blank")
    with serve(port=first.port, **database):
        page.goto(f"{first.url}/lessons")
        page.get_by_text("Write your own lesson").click()
        press(page, "Start an empty lesson")
        sees(page, "Yours: My lesson")
        press(page, "Bring back “Fitting and generalising”")
        upload(page, "again.toml", kept)
        settled(page)
        page.get_by_role("link", name="Edit it").click()
        assert download(page, "Download") == kept
        page.close()


def test_a_picture_and_a_table_go_with_the_lesson_and_the_preview_spares_a_drawing(visit):
    page = visit("draw", **DESK)
    sees(page, "I read a 3")
    drag(page, on_pad(page, [(80, 60), (220, 60), (130, 260)]))
    sees(page, "I read a 7")
    add_the_view(page, "Draw one.")
    sees(page, "A step cannot carry your digit")
    page.keyboard.press("Escape")
    page.goto(page.url.replace("draw", "curve-fitting?data=own"))
    upload(page, "cooling.csv", (DATA / "cooling.csv").read_bytes())
    errors = page.locator(".errors b").first.inner_text()
    add_the_view(page, "A cup cools.")
    open_the_editor(page)
    expect(preview(page)).to_contain_text("temperature")
    open_tab(page, "Picture")
    page.get_by_role("link", name="Open it in the playground").click()
    expect(page.locator(".errors b").first).to_have_text(errors)
    page.go_back()
    steps(page).first.click()
    expect(preview(page).locator(".live-pad")).to_be_visible()
    press(page, "Add a step of words")
    sees(page, "write what the class reads")
    open_tab(page, "Words")
    write(page, "What the class reads", "Look.")
    open_tab(page, "Picture")
    upload(page, "not.png", b"words")
    sees(page, "not a PNG or JPEG")
    settled(page)
    upload(page, "disc.jpg", a_photo())
    write(page, "Its caption", "A teal disc")
    expect(preview(page).get_by_role("img", name="A teal disc")).to_be_visible()
    page.get_by_role("link", name="Draw").click()
    sees(page, "I read a 7")


def test_typing_is_stored_at_each_pause_and_a_refused_field_keeps_its_text(visit):
    page = visit("curve-fitting", **DESK)
    add_the_view(page, "First.")
    open_the_editor(page)
    open_tab(page, "Picture")
    write(page, "Settings", "data = bishop")
    expect(page.get_by_text("Not stored")).to_be_in_viewport()
    expect(page.get_by_role("textbox", name="Settings")).to_have_value("data = bishop")
    open_tab(page, "Words")
    words = page.get_by_role("textbox", name="What the class reads")
    words.press("End")
    for pause in (650, 750, 850, 950):  # so that some typing falls in the middle of storing
        page.keyboard.type(" And more.", delay=25)
        page.wait_for_timeout(pause)
    expect(preview(page)).to_contain_text("First." + " And more." * 4)
    expect(words).to_be_focused()
    sees(page, "Not stored")
    press(page, "Undo")
    expect(words).to_have_value("First.")


def test_a_tab_that_is_out_of_date_changes_no_other_step(visit):
    page = visit("lessons", **DESK)
    page.get_by_text("Write your own lesson").click()
    press(page, "Copy “Fitting and generalising”")
    page.get_by_role("link", name="Edit it").click()
    expect(steps(page).first).to_be_visible()
    count, other = steps(page).count(), page.context.new_page()
    other.goto(page.url)
    expect(steps(other).first).to_be_visible()
    press(other, "Later")
    press(page, "Remove")
    sees(page, "changed in another tab")
    expect(steps(page)).to_have_count(count)


def test_a_servers_folder_is_listed_for_everybody_and_a_broken_file_is_named(visit, tmp_path):
    (tmp_path / "Week 1.toml").write_bytes((DATA / "lessons" / "fit-format-1.toml").read_bytes())
    (tmp_path / "broken.toml").write_text(
        source("fit").decode().replace('["pipeline"]', '["pipe"]')
    )
    with serve(CHALKBOARD_LESSONS=str(tmp_path)) as server:
        page = visit("lessons", at=server.url, **DESK)
        sees(page, "broken.toml: Chapter 1 (“What is learning?”), step 1:")
        page.locator("a[href*='lesson=Week'][href*=degree]").click()
        sees(page, "These ten points")
        page.close()
