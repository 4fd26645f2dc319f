import base64
import io
import shutil

import pytest
from classroom import Classroom, cell, lab_cells
from PIL import Image
from playwright.sync_api import sync_playwright

MARKUP = "<script>document.title='ran'</script><img src=none.png onerror=\"document.title='ran'\">"
LONG = "wide" * 100


@pytest.fixture(scope="module")
def pages(empty_room, tmp_path_factory):
    room = Classroom(shutil.copytree(empty_room.root, tmp_path_factory.mktemp("pages") / "room"))
    picture = io.BytesIO()
    Image.new("RGB", (900, 40)).save(picture, "PNG")
    png = {"image/png": base64.b64encode(picture.getvalue()).decode()}
    outputs = [
        {"output_type": "display_data", "data": png | {"text/plain": f'">{MARKUP}'}},
        {"output_type": "display_data", "data": {"text/html": f"</div></section>{MARKUP}"}},
        {"output_type": "stream", "text": MARKUP + LONG + "\ud83d"},
        {"output_type": "error", "ename": MARKUP, "traceback": [MARKUP]},
    ]
    cells = [
        *lab_cells(f"{MARKUP}\n\n$$\\frac{{a}}{{b}}$$ $\\text{{{MARKUP}}}$ {LONG}"),
        cell("code", MARKUP + LONG, outputs=outputs),
        cell("raw", MARKUP + LONG),
        cell("markdown", "![sketch](attachment:my%20sketch.png)")
        | {"attachments": {"my sketch.png": png}},
    ]
    said = f"share: {MARKUP}\n\n  ✗ {MARKUP}\n\n  For         {MARKUP}{LONG}\n\n  `{MARKUP}`"
    wrong = {"score": 1, "explanation": said, "mistake": MARKUP, "hint": MARKUP}
    for student in ("s1", "s2"):
        room.graded(student, cells, share=wrong, repairs=[MARKUP + LONG])
    room.graded("s3", problem=MARKUP + LONG)
    room.mark("s1", "essay", 2, comment=MARKUP + LONG)
    room.name("s1", f"</title>{MARKUP}")
    room.run("feedback")
    room.run("report")
    files = room.page_file("s1"), room.page_file("s3"), room.report_file
    return dict(zip(("feedback", "not graded", "report"), files, strict=True))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 360, "height": 700}, offline=True) as context:
        yield context.new_page()


@pytest.mark.parametrize("kind", ["feedback", "not graded", "report"])
def test_a_page_stands_alone_fits_a_phone_and_shows_markup_as_text(pages, phone, kind):
    asked, complaints = [], []
    phone.on("request", lambda request: asked.append(request.url))
    phone.on("console", lambda message: complaints.append(message.text))
    phone.goto(pages[kind].as_uri())
    assert (asked, complaints) == ([pages[kind].as_uri()], [])
    assert phone.locator("script, [onerror]").count() == 0
    assert MARKUP in phone.inner_text("main")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_pictures_and_mathematics_are_drawn(pages, phone):
    phone.goto(pages["feedback"].as_uri())
    widths = "[...document.querySelectorAll('img[src]')].map(image => image.naturalWidth)"
    assert phone.evaluate(widths) == [900, 900]
    over, under = (part.bounding_box() for part in phone.locator("mfrac > *").all())
    assert over["y"] + over["height"] < under["y"]


def test_a_page_follows_a_dark_theme_but_prints_light(pages, phone):
    phone.goto(pages["report"].as_uri())

    def paper(media):
        phone.emulate_media(media=media, color_scheme="dark")
        return phone.evaluate("getComputedStyle(document.body).backgroundColor")

    assert (paper("screen"), paper("print")) == ("rgb(20, 24, 31)", "rgb(255, 255, 255)")


def test_the_policy_stops_a_script_that_got_past_the_cleaning(pages, phone, tmp_path):
    tampered = tmp_path / "page.html"
    tampered.write_text(pages["feedback"].read_text().replace("<main>", f"<main>{MARKUP}"))
    phone.goto(tampered.as_uri())
    assert phone.locator("script").count() == 1
    assert phone.title() != "ran"
