"""The report: one HTML file that opens from disk and asks for nothing else."""

from base64 import b64encode
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from wikiquality.analytics.names import weighting_network
from wikiquality.analytics.report.contents import read_contents
from wikiquality.analytics.report.limits import Limits
from wikiquality.analytics.report.overview import is_simulated, read_overview
from wikiquality.core.progress import counted
from wikiquality.cypher.graph import Graph
from wikiquality.cypher.metadata import Metadata

_PAGE = Path(__file__).with_name("page")
_STYLES = ("page.css", "tables.css", "article.css")
_SCRIPTS = ("elements.js", "table.js", "chart.js", "article.js", "main.js")  # each uses those before it


def write_report(graph: Graph, metadata: Metadata, path: Path, limits: Limits | None = None) -> Path:
    """Write it from the stored analyses, which must be current."""
    style, script = _joined(_STYLES), _joined(_SCRIPTS)
    template = _environment().get_template("report.html")
    page = template.render(
        wiki=metadata,
        is_simulated=is_simulated(metadata),
        network=weighting_network(metadata.model),
        overview=read_overview(graph, metadata),
        contents=read_contents(graph, metadata, limits or Limits()),
        today=datetime.now(UTC).date(),
        style=style,
        script=script,
        # Only this style and this script may run, and nothing may be fetched.
        policy=(
            f"default-src 'none'; style-src {_hashed(style)}; script-src {_hashed(script)}; "
            "base-uri 'none'; form-action 'none'"
        ),
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8")
    return path


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": counted, "grouped": "{:,}".format}
    environment.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "allow_nan": False,
        "separators": (",", ":"),
    }
    return environment


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in names)


def _hashed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
