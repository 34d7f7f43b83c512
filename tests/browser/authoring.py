"""What a teacher does to make a lesson."""

from io import BytesIO

from hands import button, sees, settled
from PIL import Image, ImageDraw
from playwright.sync_api import expect

DESK = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}


def add_the_view(page, words=None, use=None, **fields):
    settled(page)
    button(page, "Add to my lesson").click()
    expect(page.get_by_role("combobox", name="Panels")).to_be_visible()
    if use:
        page.get_by_text(use, exact=True).click()
        expect(button(page, "Change the step")).to_be_visible()
    settled(page)
    for label, text in ({"What the class reads": words} if words else fields).items():
        page.get_by_role("textbox", name=label).fill(text)
    button(page, "Change the step" if use else "Add the step").click()
    sees(page, "It is step")
    settled(page)


def open_the_editor(page):
    page.get_by_role("link", name="Edit my lesson").click()
    expect(page.get_by_role("tab", name="Words")).to_be_visible()
    settled(page)


def write(page, label, text):
    settled(page)
    page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("textbox", name=label).blur()
    settled(page)


def press(page, label):
    settled(page)
    button(page, label).click()
    settled(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settled(page)


def preview(page):
    return page.frame_locator("iframe[title=Preview]").locator("body")


def steps(page):
    return page.get_by_role("radiogroup", name="Steps").locator("label")


def a_photo():
    picture = Image.new("RGB", (2400, 1600), "ivory")
    ImageDraw.Draw(picture).ellipse((700, 300, 1700, 1300), "teal")
    picture.save(file := BytesIO(), "JPEG")
    return file.getvalue()
