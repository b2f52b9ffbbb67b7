"""A picture of how an article grew, and by whom."""

from pathlib import Path
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from numpy.typing import NDArray

from wikiquality.analytics.figures import figure
from wikiquality.analytics.report.bands import OTHERS, Band, bands
from wikiquality.analytics.report.overview import is_simulated
from wikiquality.core.escaping import for_terminal
from wikiquality.core.progress import counted
from wikiquality.core.settings import UNITS
from wikiquality.cypher.metadata import Metadata

_MOST_STEPS = 2_000  # finer than the picture's pixels
_SECONDS_A_DAY = 86_400
_TITLE_WIDTH, _LABEL_WIDTH = 70, 28


def draw_timeline(edits: pd.DataFrame, title: str, metadata: Metadata, path: Path) -> None:
    """Stack each author's surviving contribution over time, with a tick for each revert.

    `edits` is a table from `timelines`. The ending of `path` chooses the format.
    """
    seconds = edits["timestamp"].dt.as_unit("s").astype("int64").to_numpy()
    names = edits["editor"].astype(object).where(edits["editor"].notna(), None)
    if not metadata.settings.with_bots:
        names = names.mask(edits["bot"], OTHERS)
    layers = bands(zip(seconds.tolist(), names.tolist(), edits["contribution"].tolist(), strict=True))
    reverts = seconds[edits["revert"].to_numpy(dtype=bool, na_value=False)]

    path.parent.mkdir(parents=True, exist_ok=True)
    with figure(path, 9, 4.8) as drawing:
        axes = drawing.subplots()
        axes.set_title(_wrapped(title, _TITLE_WIDTH), loc="left", fontweight="bold")
        if is_simulated(metadata):
            axes.set_xlabel("Simulated data")
        if not layers:
            axes.text(0.5, 0.5, "No edit is credited with a contribution.", ha="center")
            axes.set_axis_off()
            return
        # Top down, as the bands lie.
        handles = _stack(axes, layers, _moments(seconds))[::-1]
        labels = [_wrapped(band.label, _LABEL_WIDTH) for band in reversed(layers)]
        if len(reverts):
            handles.append(_mark(axes, reverts))
            labels.append(counted(len(reverts), "revert"))
        _label_axes(axes, UNITS[metadata.contribution])
        # Given outright, since matplotlib would skip a name that starts with an underscore.
        legend = drawing.legend(handles, [" "] * len(labels), loc="outside right center")
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)


def _moments(seconds: NDArray[np.int64]) -> NDArray[np.float64]:
    """From the first edit to a little after the last, so that the last one shows."""
    margin = max(np.ptp(seconds) / 50, 60)
    return np.linspace(seconds.min(), seconds.max() + margin, _MOST_STEPS)


def _stack(axes: Axes, layers: list[Band], moments: NDArray[np.float64]) -> list[Artist]:
    heights = []
    for band in layers:
        times, gains = np.array(band.gains).T
        heights.append(np.append(0, gains.cumsum())[times.searchsorted(moments, side="right")])
    colours = [band.colour for band in layers]
    return list(axes.stackplot(moments / _SECONDS_A_DAY, heights, colors=colours, step="post", linewidth=0))


def _mark(axes: Axes, reverts: NDArray[np.int64]) -> Artist:
    """Ticks along the top, where no band hides them."""
    (ticks,) = axes.plot(
        reverts / _SECONDS_A_DAY,
        np.full(len(reverts), 0.975),
        "|",
        color="black",
        alpha=0.6,
        markersize=9,
        markeredgewidth=0.7,
        transform=axes.get_xaxis_transform(),
    )
    return ticks


def _label_axes(axes: Axes, unit: str) -> None:
    axes.margins(x=0, y=0.1)
    dates = AutoDateLocator()  # type: ignore[no-untyped-call]
    axes.xaxis.set(major_locator=dates, major_formatter=ConciseDateFormatter(dates))  # type: ignore[no-untyped-call]
    axes.yaxis.set(
        major_locator=MaxNLocator(6, integer=True), major_formatter=StrMethodFormatter("{x:,.10g}")
    )
    axes.set_ylabel(f"Surviving contribution ({unit})")


def _wrapped(text: str, width: int) -> str:
    return fill(for_terminal(text), width)  # a control character would also break an SVG file
