"""Counting shortest paths in floating point, with nothing but products of a matrix and a vector."""

from typing import Any

import numpy as np

from wikiquality.analytics.networks.projection import Vector


def count_paths(edges: Any, sources: np.ndarray) -> tuple[Vector, np.ndarray]:
    """The number and the length of the shortest paths to each node, by breadth-first search."""
    paths, depth = np.zeros(edges.shape[0]), np.full(edges.shape[0], -1)
    paths[sources], frontier, level = 1, sources, 0
    while len(frontier):
        depth[frontier], level = level, level + 1
        reached = np.where(depth < 0, edges @ np.where(depth == level - 1, paths, 0), 0)
        paths += reached
        frontier = np.flatnonzero(reached > 0.5)
    return paths, depth


def brandes(edges: Any, sources: int, seed: int) -> Vector:
    """Betweenness from so many random sources, scaled up to all. It is exact if they are all."""
    nodes = edges.shape[0]
    chosen = np.random.default_rng(seed).permutation(nodes)[:sources]
    total = np.zeros(nodes)
    for source in chosen:
        paths, depth = count_paths(edges, np.array([source]))
        dependency = np.zeros(nodes)
        for level in range(depth.max(), 1, -1):
            onward = np.divide(1 + dependency, paths, out=np.zeros(nodes), where=depth == level)
            dependency += np.where(depth == level - 1, paths * (edges @ onward), 0)
        total += dependency
    return np.asarray(total.clip(min=0) * nodes / len(chosen) / 2)
