"""Names and figures from the tables, put into words."""

import textwrap

import pandas as pd

_WIDTH = 96
_WORDS = {
    "length": "length alone",
    "edits": "edit count alone",
    "length + edits": "length + edit count",
    "coauthor": "co-author",
    "talk_history": "talk history",
    "talk_signature": "talk signature",
    "pagerank": "PageRank",
}


def in_words(model: str) -> str:
    """
    >>> in_words("combined_talk_history_pagerank"), in_words("edits")
    ('longevity-weighted talk history PageRank', 'edit count alone')
    """
    kind, _, rest = model.partition("_")
    if kind not in ("centrality", "combined"):
        return _WORDS.get(model, model)
    network, _, centrality = rest.rpartition("_")
    return f"{'longevity-weighted ' if kind == 'combined' else ''}{in_words(network)} {in_words(centrality)}"


def interval(table: pd.DataFrame, model: str, figure: str, *, percent: bool = False) -> str:
    """Like '87.2% (84.5 to 89.8)'. A difference has its sign, and is in points rather than percent."""
    is_difference = "_over_" in figure or figure == "gain"
    style = f"{'+' if is_difference else ''}z.{1 if percent else 3}f"
    value, low, high = (
        format(table[figure + end].loc[model] * (100 if percent else 1), style)
        for end in ("", "_low", "_high")
    )
    unit = (" points" if is_difference else "%") if percent else ""
    return f"{value}{unit} ({low} to {high})"


def verdict(table: pd.DataFrame, model: str, lead: str) -> str:
    """Whether the interval of a model's lead lies above 0, below it or across it."""
    if table[f"{lead}_low"].loc[model] > 0:
        return "clearly better than"
    return "clearly worse than" if table[f"{lead}_high"].loc[model] < 0 else "not clearly different from"


def listing(table: pd.DataFrame, figure: str, heading: str, *, percent: bool = False) -> str:
    """Aligned lines: each model's figure and, if the table has it, the lead over length."""
    columns = [["", *map(in_words, table.index)]]
    for title, name in ((heading, figure), ("lead over length", f"{figure}_over_length")):
        if name in table:
            cells = {model: interval(table, model, name, percent=percent) for model in table.index}
            if name != figure:
                cells["length"] = ""
            columns.append([title, *cells.values()])
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return "\n".join(f"  {'   '.join(row)}".rstrip() for row in zip(*padded, strict=True))


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )
