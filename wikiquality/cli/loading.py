"""The commands that fill the graph."""

import shlex
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

from typer import Argument, Option

from wikiquality.cli import options as shared
from wikiquality.cli.common import kept_up, opened, say
from wikiquality.cli.output import show
from wikiquality.core.settings import Step

if TYPE_CHECKING:
    from wikiquality.wiki import Wiki

_TOP = 10
_INPUTS = "MediaWiki XML exports, compressed or not: files, folders or URLs."


def demo(
    workspace: Annotated[Path, Option("--workspace", "-w", metavar="DIR", help="Where to put it.")] = Path(
        "wikiquality-demo"
    ),
) -> None:
    """Try everything on a small simulated wiki.

    Example: wikiquality demo
    """
    from wikiquality.simulation.demo import write_demo
    from wikiquality.store import Store
    from wikiquality.wiki import Wiki
    from wikiquality.workspace import Workspace

    say("This wiki is simulated: its articles, editors and ratings are made up.")
    # Not wikiquality.open(), which would take a server from the environment.
    with kept_up(Wiki(Store(Workspace(workspace), None))) as wiki, tempfile.TemporaryDirectory() as folder:
        say(wiki.load(write_demo(Path(folder, "simulated.xml"))))
        _analyze_and_show(wiki, workspace, None)


def run(
    inputs: Annotated[list[str], Argument(metavar="INPUT...", help=_INPUTS)],
    labels: shared.Labels = None,
    links: shared.Links = None,
    bots: shared.Bots = None,
    scale: shared.Scale = None,
    method: shared.LongevityMethod = None,
    contribution: shared.Contribution = None,
    with_bots: shared.WithBots = None,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
    replace: shared.Replace = False,
    contact: shared.Contact = None,
    workspace: shared.Workspace = None,
    uri: shared.Uri = None,
    format: shared.Format = None,
    output: shared.Output = None,
    limit: shared.Limit = None,
) -> None:
    """Load, analyze and report, and show the top of the ranking.

    Example: wikiquality run dumps/ --labels ratings.csv
    """
    with opened(workspace, uri) as wiki:
        say(
            wiki.load(
                inputs,
                labels=labels,
                links=links,
                bots=bots,
                scale=scale,
                method=method,
                contribution=contribution,
                jobs=jobs,
                scheduler=scheduler,
                replace=replace,
                contact=contact,
            )
        )
        _analyze_and_show(wiki, workspace, uri, with_bots, format, output, limit)


def load(
    inputs: Annotated[list[str] | None, Argument(metavar="INPUT...", help=_INPUTS)] = None,
    labels: shared.Labels = None,
    links: shared.Links = None,
    bots: shared.Bots = None,
    scale: shared.Scale = None,
    method: shared.LongevityMethod = None,
    contribution: shared.Contribution = None,
    judges: Annotated[
        int | None, Option(metavar="N", help="Later revisions that judge an edit. At first 10.")
    ] = None,
    lookback: Annotated[
        int | None, Option(metavar="N", help="Earlier versions that an edit may restore. At first 15.")
    ] = None,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
    replace: shared.Replace = False,
    contact: shared.Contact = None,
    workspace: shared.Workspace = None,
    uri: shared.Uri = None,
) -> None:
    """Add exports, ratings, links or bots to the graph.

    Example: wikiquality load stub-meta-history.xml.gz pages-meta-current.xml.bz2
    """
    with opened(workspace, uri) as wiki:
        say(
            wiki.load(
                inputs or [],
                labels=labels,
                links=links,
                bots=bots,
                scale=scale,
                method=method,
                contribution=contribution,
                judges=judges,
                lookback=lookback,
                jobs=jobs,
                scheduler=scheduler,
                replace=replace,
                contact=contact,
            )
        )


def fetch(
    address: Annotated[
        str, Argument(metavar="WIKI", help="A host name, an article's URL or the URL of api.php.")
    ],
    project: Annotated[str | None, Option(metavar="NAME", help="A WikiProject's articles.")] = None,
    category: Annotated[
        str | None, Option(metavar="NAME", help="A category of articles, or of their Talk pages.")
    ] = None,
    depth: Annotated[int, Option(metavar="N", help="Levels of subcategories to include.")] = 0,
    titles: Annotated[Path | None, Option(metavar="FILE", help="The articles in this list.")] = None,
    all: Annotated[bool, Option("--all", help="Every article.")] = False,
    contact: shared.Contact = None,
    neighbours: Annotated[
        bool, Option("--neighbours", help="Also the recent editors of linked articles, for motifs.")
    ] = False,
    contribution: shared.Contribution = None,
    scale: shared.Scale = None,
    workspace: shared.Workspace = None,
    uri: shared.Uri = None,
) -> None:
    """Add articles from a live wiki.

    Example: wikiquality fetch en.wikipedia.org --project Spaceflight --contact you@example.org
    """
    with opened(workspace, uri) as wiki:
        say(
            wiki.fetch(
                address,
                project=project,
                category=category,
                depth=depth,
                titles=titles,
                all=all,
                contact=contact,
                neighbours=neighbours,
                contribution=contribution,
                scale=scale,
            )
        )


def analyze(
    step: Annotated[
        list[str] | None, Option(metavar="|".join(get_args(Step)), help="Run this step again.")
    ] = None,
    with_bots: shared.WithBots = None,
    min_contribution: Annotated[
        float | None,
        Option(metavar="M", help="A main author's least. At first 10 words, 60 bytes or 0 edits."),
    ] = None,
    min_authors: Annotated[
        int | None, Option(metavar="K", help="Main authors to take at least. At first 20.")
    ] = None,
    author_share: Annotated[
        float | None, Option(metavar="THETA", help="The share that they must exceed. At first 0.9.")
    ] = None,
    damping: Annotated[float | None, Option(metavar="D", help="Of PageRank. At first 0.85.")] = None,
    betweenness_sources: Annotated[
        int | None, Option(metavar="N", help="The sample in a large network. At first 250.")
    ] = None,
    window: Annotated[
        int | None, Option(metavar="N", help="Runs of edits that count for motifs. At first 200.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="For samples and the grader. At first 0.")] = None,
    workspace: shared.Workspace = None,
    uri: shared.Uri = None,
) -> None:
    """Work out authors, centralities, scores, motifs and grades.

    The workspace remembers the settings. Example: wikiquality analyze --with-bots
    """
    with opened(workspace, uri) as wiki:
        wiki.analyze(
            step,
            with_bots=with_bots,
            min_contribution=min_contribution,
            min_authors=min_authors,
            author_share=author_share,
            damping=damping,
            betweenness_sources=betweenness_sources,
            window=window,
            seed=seed,
        )
    say("The analysis is up to date.")


def _analyze_and_show(
    wiki: "Wiki",
    workspace: Path | None,
    uri: str | None,
    with_bots: bool | None = None,
    format: shared.FormatName | None = None,
    output: Path | None = None,
    limit: int | None = None,
) -> None:
    wiki.analyze(with_bots=with_bots)
    report, scores = wiki.report(), wiki.scores()
    say("")
    show(scores, format, output, _TOP if limit is None and not (format or output) else limit)

    where = [*(["--workspace", str(workspace)] if workspace else []), *(["--uri", uri] if uri else [])]
    ideas = [["authors", title] for title in scores.dropna(subset="rank")["title"].head(1)]
    ideas += [["misrated"]] if wiki.has_grades else []
    say("", f"The report is {report}", "Try next:")
    say(*(f"  {shlex.join(['wikiquality', *idea, *where])}" for idea in [*ideas, ["browse"]]))
