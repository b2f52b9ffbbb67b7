"""Which articles the user means, and the pages that go with them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wikiquality.core.errors import FetchError, InputError
from wikiquality.core.progress import progress
from wikiquality.loader.api import pages as lookup
from wikiquality.loader.api.client import Client
from wikiquality.loader.api.pages import Page
from wikiquality.loader.api.siteinfo import SiteInfo
from wikiquality.loader.site import ARTICLE, CATEGORY, TALK


@dataclass(frozen=True)
class Selection:
    """One of: a WikiProject, a category with `depth` levels of subcategories, some titles, or everything."""

    project: str | None = None
    category: str | None = None
    depth: int = 0
    titles: Sequence[str] | None = None
    everything: bool = False

    def __post_init__(self) -> None:
        if sum(map(bool, (self.project, self.category, self.titles is not None, self.everything))) != 1:
            raise InputError(
                "Say what to fetch with exactly one of --project, --category, --titles and --all."
            )
        if self.depth < 0 or (self.depth and not self.category):
            raise InputError("--depth goes with --category, and is 0 or more.")


@dataclass
class Selected:
    articles: list[Page]
    companions: list[Page] = field(default_factory=list)  # their Talk pages, and redirects to them
    assessments: dict[str, str] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)


def select(client: Client, info: SiteInfo, selection: Selection, talk_subpages: Sequence[str]) -> Selected:
    suffixes = ["", *(f"/{subpage.removeprefix('/')}" for subpage in talk_subpages)]
    if selection.everything:
        return _everything(client, info, suffixes)
    if selection.project:
        selected = _project(client, info, selection.project)
    elif selection.category:
        selected = _category(client, info, selection.category, selection.depth, suffixes)
    else:
        selected = _titles(client, info, selection.titles or ())
    talk_titles = [info.title(TALK, page.name + suffix) for page in selected.articles for suffix in suffixes]
    selected.companions += lookup.with_titles(client, talk_titles)
    selected.companions += lookup.redirects_to(client, selected.articles, ARTICLE)
    return selected


def _articles(pages: Sequence[Page]) -> list[Page]:
    return [page for page in dict.fromkeys(pages) if page.is_article]


def _everything(client: Client, info: SiteInfo, suffixes: list[str]) -> Selected:
    client.announce("Listing the wiki's pages", 2 + info.page_count // lookup.LISTED_PER_REQUEST)
    with progress("Listing pages"):
        main, talk = (lookup.generated(client, lookup.all_pages(key)) for key in (ARTICLE, TALK))
    articles = _articles(main)
    talk_names = {page.name + suffix for page in articles for suffix in suffixes}
    redirects = [page for page in main if page.is_redirect]
    return Selected(articles, redirects + [page for page in talk if page.name in talk_names])


def _project(client: Client, info: SiteInfo, project: str) -> Selected:
    if "PageAssessments" not in info.extensions:
        raise FetchError(
            f"{info.site.label} has no PageAssessments extension, so it cannot list a project's articles. "
            "Use --category with the project's category instead."
        )
    listing = {"list": "projectpages", "wppprojects": project, "wppassessments": "true", "wpplimit": "max"}
    classes = {
        member["pageid"]: member.get("assessment", {}).get("class")
        for query in client.query(listing)
        for members in (query.get("projects") or {}).values()
        for member in members
        if member["ns"] == ARTICLE
    }
    if not (articles := _articles(lookup.with_ids(client, classes))):
        raise InputError(
            f"{info.site.label} has no project {project!r} with articles. Give the name as the wiki's "
            "Special:PageAssessments page does, such as 'Spaceflight' for WikiProject Spaceflight."
        )
    return Selected(
        articles, assessments={page.name: classes[page.id] for page in articles if classes[page.id]}
    )


def _category(client: Client, info: SiteInfo, category: str, depth: int, suffixes: list[str]) -> Selected:
    namespace, name = info.site.split(category)
    top = name if namespace == CATEGORY else info.site.split(f"Category:{category}")[1]

    def members_of(name: str) -> list[Page]:
        listing = {"generator": "categorymembers", "gcmtitle": info.title(CATEGORY, name), "gcmlimit": "max"}
        return lookup.generated(client, listing | {"gcmnamespace": lookup.joined((ARTICLE, TALK, CATEGORY))})

    members: list[Page] = []
    visited: set[str] = set()  # categories can contain each other
    level = [top]
    while level and depth >= 0:
        visited.update(level)
        found = [page for pages in client.each(members_of, level) for page in pages]
        members += found
        level = sorted({page.name for page in found if page.namespace == CATEGORY} - visited)
        depth -= 1
    # Projects put their banners, and so their categories, on the Talk page or one of its subpages.
    subjects = [
        min((page.name.removesuffix(suffix) for suffix in suffixes), key=len)
        for page in members
        if page.namespace == TALK
    ]
    if not (articles := _articles(members + lookup.with_titles(client, subjects))):
        advice = "It has subcategories: raise --depth." if level else "Check its spelling and letter case."
        raise InputError(f"{info.title(CATEGORY, top)} holds no articles on {info.site.label}. {advice}")
    return Selected(articles)


def _titles(client: Client, info: SiteInfo, titles: Sequence[str]) -> Selected:
    normal = {title: info.normal(title) for title in titles}
    pages, steps = lookup.with_titles_followed(client, normal.values())
    articles = _articles(pages)
    found = {page.name for page in articles}
    while leading_there := {source for source, target in steps.items() if target in found} - found:
        found |= leading_there
    if not articles:
        raise InputError(f"None of the titles is an article on {info.site.label}.")
    redirects = [page for page in pages if page.namespace == ARTICLE and page.is_redirect]
    return Selected(articles, redirects, missing=[title for title in normal if normal[title] not in found])
