"""Betweenness from GDS: exact where that is quick, and safe from its overflowing path counts."""

import numpy as np

from wikiquality.analytics.networks.building import Matrix, components
from wikiquality.analytics.networks.projection import Projection, Vector

_EXACT_STEPS = 10**9  # nodes times edges; GDS takes a few seconds for these
_SAMPLES = 2  # run side by side. One run on two threads would not draw the same sample twice
_SAFE_PATHS = 2.0**40  # GDS counts in 63 bits; the rest is margin, as only some sources are probed


def is_sampled(edges: Matrix, sources: int) -> bool:
    return edges.shape[0] > sources and edges.shape[0] * edges.nnz > _EXACT_STEPS


def betweenness(projection: Projection, sources: int, seed: int) -> Vector:
    """For each node, the sum over pairs of others of the share of their shortest paths that pass it."""
    edges = projection.edges
    nodes = edges.shape[0]
    sampled = is_sampled(edges, sources)
    if _paths_may_overflow(edges):
        chosen = np.random.default_rng(seed).permutation(nodes)[: sources if sampled else nodes]
        return (
            sum((_dependencies(edges, source) for source in chosen), np.zeros(nodes))
            * nodes
            / len(chosen)
            / 2
        )
    if not sampled:
        return projection.run("betweenness")

    size = -(-sources // _SAMPLES)
    seeds = range(seed * _SAMPLES, (seed + 1) * _SAMPLES)
    runs = [{"samplingSize": size, "samplingSeed": number, "concurrency": 1} for number in seeds]
    return projection.run_summed("betweenness", runs) * nodes / (size * _SAMPLES)


def _paths_may_overflow(edges: Matrix) -> bool:
    """Count shortest paths from one node of each component, and then from the nodes farthest from it."""
    component = components(edges)
    sources = np.unique(component, return_index=True)[1]
    for _ in range(2):
        paths, depth = _count_paths(edges, sources)
        if paths.max() > _SAFE_PATHS:
            return True
        farthest_first = np.lexsort((-paths, -depth))
        sources = farthest_first[np.unique(component[farthest_first], return_index=True)[1]]
    return False


def _count_paths(edges: Matrix, sources: np.ndarray) -> tuple[Vector, np.ndarray]:
    """The number and the length of the shortest paths to each node, by breadth-first search."""
    paths, depth = np.zeros(edges.shape[0]), np.full(edges.shape[0], -1)
    paths[sources], frontier, level = 1, sources, 0
    while len(frontier):
        depth[frontier], level = level, level + 1
        reached = np.where(depth < 0, edges @ np.where(depth == level - 1, paths, 0), 0)
        paths += reached
        frontier = np.flatnonzero(reached)
    return paths, depth


def _dependencies(edges: Matrix, source: int) -> Vector:
    """Brandes's dependencies of one source, in floats. Only grid-like networks need this."""
    paths, depth = _count_paths(edges, np.array([source]))
    dependency = np.zeros(len(paths))
    for level in range(depth.max(), 1, -1):
        onward = np.divide(1 + dependency, paths, out=np.zeros(len(paths)), where=depth == level)
        dependency += np.where(depth == level - 1, paths * (edges @ onward), 0)
    return dependency
