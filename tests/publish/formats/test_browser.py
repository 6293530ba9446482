"""The page in headless Chromium, opened from its file."""

import pytest

from tests.support.formats import AFTER, BEFORE, HOSTILE, HOSTILE_QUOTE, PAGE

PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture
def visit(browser, mixed):
    """Whatever a test does, the page may ask for nothing, raise nothing and run no alert."""
    contexts, events = [], []
    address = (mixed.folder / PAGE).as_uri()

    def open_page(**options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url == address or events.append(request.url))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: events.append(error))
        page.on("console", lambda message: events.append(message.text))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert events == []


def citation_of(page, author):
    return page.locator(f'td .cite[title="Quotes from {author} 2020"]').first


def test_a_click_shows_the_quote_in_its_passage(visit):
    page = visit()
    assert not page.get_by_text(BEFORE).is_visible()
    citation_of(page, "Abara").click()
    dialog = page.get_by_role("dialog")
    quote = "Yield was significantly higher with mulch than in the control plots (p = 0.04)."
    assert dialog.locator("mark").all_inner_texts() == [quote]
    assert dialog.locator("blockquote").inner_text() == f"{BEFORE} {quote} {AFTER}"
    assert dialog.locator(".place").inner_text() == "Results"
    for fact in ("Abara 2020", "Mulch for onions on wet peat", "Tier 2", "FULLTEXT"):
        assert fact in dialog.inner_text()
    page.mouse.click(5, 5)
    assert not dialog.is_visible()


def test_the_keyboard_reaches_opens_and_closes_a_citation(visit):
    page = visit()
    for key in ("Tab", "Enter", "Tab"):  # the link that skips to the answer, then its citation
        page.keyboard.press(key)
    first, dialog = page.locator(".cite").first, page.get_by_role("dialog")
    for key in ("Enter", "Space"):
        assert first.evaluate("link => link === document.activeElement")
        page.keyboard.press(key)
        assert "in 3 of 5 studies" in dialog.locator(".says").inner_text()
        assert dialog.locator("mark").count() == 5
        assert dialog.evaluate("dialog => dialog.contains(document.activeElement)")
        page.keyboard.press("Escape")
        assert not dialog.is_visible()


def test_the_sources_can_be_filtered(visit):
    page = visit()

    def shown():
        entries = page.locator("#sources .entry:visible").all_inner_texts()
        return sorted(entry.split()[0] for entry in entries)

    page.get_by_label("Filter the sources").fill("2020 EKLUND")
    assert shown() == ["Éklund"]
    assert page.get_by_role("status").inner_text() == "1 of 5 shown"
    page.get_by_label("Filter the sources").fill("")
    page.locator("select[name=access]").select_option("ABSTRACT_ONLY")
    assert shown() == ["Castell"]
    citation_of(page, "Abara").click()
    page.get_by_role("dialog").get_by_role("link", name="Abara 2020").click()
    assert "Abara" in page.locator("tr:target").inner_text()
    assert len(shown()) == 5


def test_markup_in_a_question_a_title_or_a_quote_stays_text(visit):
    page = visit()
    assert page.title() == page.locator("h1").inner_text() == f"Does mulch raise yield? {HOSTILE}"
    page.get_by_role("link", name="Dunmore 2020: higher").click()
    dialog = page.get_by_role("dialog")
    assert dialog.locator("mark").inner_text() == HOSTILE_QUOTE
    assert "<img src=x onerror=alert(3)>" in dialog.locator(".title").inner_text()
    assert page.locator("img, a[href^=javascript]").count() == 0
    assert page.locator("script").count() == 1


def test_without_scripts_a_citation_is_a_link_to_its_quotes(visit):
    page = visit(java_script_enabled=False)
    assert not page.get_by_role("search").is_visible()
    page.locator(".cite").first.click()
    assert page.locator(":target q:visible").count() == 5
    page.locator(":target").get_by_role("link", name="Abara 2020").click()
    assert BEFORE in page.locator(":target").inner_text()


def test_a_phone_needs_no_sideways_scrolling(visit):
    page = visit(**PHONE)
    page.get_by_text("Every check of every gate").click()
    too_wide = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.className)"
    assert page.locator("html, .table, .map").evaluate_all(too_wide) == []
    citation_of(page, "Dunmore").click()
    assert page.locator("dialog, .found").evaluate_all(too_wide) == []


def test_print_has_every_source_and_no_controls(visit):
    page = visit()
    page.get_by_label("Filter the sources").fill("Abara")
    page.emulate_media(media="print")
    assert page.locator("#sources .entry:visible").count() == 5
    assert page.locator("nav:visible, input:visible").count() == 0
    assert page.locator("#prisma").is_visible()
