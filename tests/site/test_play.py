"""The front page, by mouse, touch and keyboard."""

import pytest

from .visit import visiting

pytestmark = pytest.mark.slow


def square(page, row, column):
    return page.get_by_role("button", name=f"row {row}, column {column}:")


def says(page, words):
    page.get_by_role("status").get_by_text(words).wait_for()


def test_it_shows_a_film_and_then_relearns_after_each_click(page):
    page.goto("index.html", wait_until="domcontentloaded")
    assert "<animate" in page.request.get(page.locator("#learned img").get_attribute("src")).text()
    says(page, "follow a shortest route: 16 steps")
    optimum = page.locator("#optimum").inner_html()
    page.get_by_label("Speed").fill("6")
    square(page, 0, 3).click()
    says(page, "follow a shortest route: 8 steps")
    assert page.locator("#optimum").inner_html() != optimum
    square(page, 0, 1).click()
    says(page, "cut off the goal")
    square(page, 0, 1).click()
    says(page, "follow a shortest route: 8 steps")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="Forget everything").click()
    says(page, "do not reach the goal yet")


def test_by_touch_on_a_phone(browser, server):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    with visiting(browser, server, **phone) as page:
        page.goto("index.html")
        page.get_by_label("Move the goal").tap()
        square(page, 5, 0).tap()
        says(page, "follow a shortest route: 9 steps")
        box = square(page, 5, 0).bounding_box()
        x, y = page.evaluate("""() => {
            const texts = [...document.querySelectorAll("#learned text")];
            const box = texts.find(text => text.textContent === "G").getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""")
        assert 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]
        assert box["width"] >= 40


def test_by_keyboard(page):
    page.goto("index.html")
    square(page, 0, 0).wait_for()
    page.get_by_label("Add or remove a wall").focus()
    for key in ["Tab", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    says(page, "follow a shortest route: 8 steps")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert page.locator("label[for=epsilon] output").inner_text() == "0.35"
