"""A real scheduler and two worker processes, on loopback."""

import threading
import time

import psutil
import pytest
from distributed import Client, LocalCluster
from graphs import snapshot

from wikiquality.core.errors import InputError


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


def test_a_cluster_gives_the_local_graph_even_if_a_worker_dies(wiki, cluster, data, tmp_path):
    inputs = [data / f"acewiki/wiki-000000{part}.xml.gz" for part in range(30, 38)]
    address = cluster.scheduler.address
    wiki.load(inputs, jobs=1)
    expected = snapshot(wiki)
    wiki.load(inputs, scheduler=address, replace=True)
    assert snapshot(wiki) == expected

    process_ids, killed = cluster.run(lambda: psutil.Process().pid), []

    def kill_a_busy_worker():
        while not killed and loading:
            for worker in (worker for worker, tasks in cluster.processing().items() if tasks):
                psutil.Process(process_ids[worker]).kill()
                killed.append(worker)
                break
            time.sleep(0.01)

    loading, killer = True, threading.Thread(target=kill_a_busy_worker)
    killer.start()
    try:
        wiki.load(inputs, scheduler=address, replace=True)
    finally:
        loading = False
        killer.join()
    assert killed
    assert snapshot(wiki) == expected


def test_an_address_that_is_none_is_named(wiki, data):
    with pytest.raises(InputError, match="No Dask scheduler"):
        wiki.load(data / "small-exports/itwiki-amen.xml.gz", scheduler="nonsense://127.0.0.1")
