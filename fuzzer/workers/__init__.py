"""One pool of workers, on this machine or on a Dask cluster."""

from fuzzer.workers.cluster import Cluster
from fuzzer.workers.pool import Pool, PoolPlan
from fuzzer.workers.processes import Processes, cores
from fuzzer.workers.survey import Cell, kept

__all__ = ["Cell", "Pool", "PoolPlan", "cores", "kept", "open_pool"]


def open_pool(plan: PoolPlan) -> Pool:
    return Cluster(plan) if plan.scheduler else Processes(plan)
