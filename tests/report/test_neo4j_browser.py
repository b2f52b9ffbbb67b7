"""Following the address that `browse` gives, in Chromium."""

from urllib.parse import parse_qs, urlsplit

from chromium import visiting
from exports import page, words, write
from playwright.sync_api import expect

TITLES = [
    'Say "hi"',
    "It's",
    "Ends in \\",
    '\\"',
    "\\u0022",
    "\\\\u0022",
    "$title",
    "A; RETURN 1 //",
    "AT&T +50%25 1?",
    "Ôn 𝄞",
]
PATIENCE = 60_000  # milliseconds; Browser is a large program


def log_in_and_run(browser, password):
    """The captions of the nodes that are drawn, by colour."""
    browser.get_by_test_id("password").fill(password, timeout=PATIENCE)
    browser.get_by_test_id("connect").click()
    expect(browser.get_by_test_id("password")).to_be_hidden(timeout=PATIENCE)
    expect(browser.get_by_text(":play start").first).to_be_visible(timeout=PATIENCE)
    browser.get_by_test_id("editor-Run").first.click()
    expect(browser.locator("g.node").first).to_be_visible(timeout=PATIENCE)
    captions = {}
    for colour, caption in browser.locator("g.node").evaluate_all(
        "all => all.map(node => [node.querySelector('.b-outline').getAttribute('fill'), node.textContent])"
    ):
        captions.setdefault(colour, []).append(caption.replace(" ", "").removesuffix("…"))
    return list(captions.values())


def test_logging_in_draws_the_ego_network(demo, demo_folder, web_browser):
    title = demo.scores()["title"][3]
    password = (demo_folder / "neo4j" / "password").read_text()
    network = demo.query(
        """MATCH (ego:Article {title: $title})<-[:RECENTLY_EDITED]-(editor)-[:RECENTLY_EDITED]->(article)
        WHERE (ego)-[:LINKS_TO]->(article) RETURN DISTINCT article.title AS title""",
        title=title,
    )
    articles = [name.replace(" ", "") for name in (title, *network["title"])]
    editors = demo.query(
        "MATCH (e)-[:RECENTLY_EDITED]->({title: $title}) RETURN e.name AS name", title=title
    )["name"]
    link = demo.browse(title)
    assert password not in link.url + link.login

    with visiting(web_browser, link.url) as visit:
        drawn = log_in_and_run(visit.page, password)

    # One colour for editors and one for articles. A long name is cut short.
    for captions, names in zip(drawn, (editors, articles), strict=True):
        assert len(captions) == len(names)
        assert all(caption and any(name.startswith(caption) for name in names) for caption in captions)
    assert any(url.startswith("ws://127.0.0.1") for url in visit.requests)
    assert visit.outside_requests == []


def test_any_title_stays_text_in_the_query(wiki, server, tmp_path, web_browser):
    titles = [*TITLES, " ".join(TITLES)]
    pages = [
        page(number, title, (f"E{number}", words(0, 30))) for number, title in enumerate(titles, start=1)
    ]
    wiki.load(write(tmp_path / "odd.xml", *pages))

    for title in titles:
        fields = urlsplit(wiki.browse(title).url).query
        ((_, _, article),) = wiki.query(parse_qs(fields)["arg"][0])["own"]
        assert article["title"] == title

    # Browser decodes the address and splits statements by rules of its own.
    with visiting(web_browser, f"{server.browser}?{fields}") as visit:
        assert [f"E{len(titles)}"] in log_in_and_run(visit.page, server.password)
