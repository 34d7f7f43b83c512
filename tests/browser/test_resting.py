import json

from hands import drag, on_pad, panel, settled, strokes_shown
from playwright.sync_api import expect


def test_the_middle_of_a_stroke_takes_the_rest_that_is_asked_for_and_its_end_does_not(visit):
    page, events = visit("stage?page=draw"), []

    def relay(browser):
        server = browser.connect_to_server()

        def up(text):
            events.extend([json.loads(text)["event"]] if '"gesture"' in text else [])
            server.send(text)

        browser.on_message(up)
        server.on_message(lambda text: browser.send(json.dumps(json.loads(text) | {"rest": 10**6})))

    page.route_web_socket("**/channel", relay)
    page.reload()
    expect(panel(page, "answer")).to_contain_text("I read a 3")
    settled(page)
    drag(page, on_pad(page, [(90, 70), (230, 70), (140, 260)]), lift=False)
    assert (strokes_shown(page), events) == (1, [])
    page.mouse.up()
    expect(page.get_by_text("I read a 7")).to_be_in_viewport()
    assert [event["done"] for event in events] == [True]
