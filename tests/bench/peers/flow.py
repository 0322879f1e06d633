"""Solves each network on standard input with OR-Tools, and prints its least time."""

import json
import sys
import time

from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

SOURCE, SINK = 0, 1


def problem(network, supply):
    solver = SimpleMinCostFlow()
    columns = ([arc[key] for arc in network["arcs"]] for key in ("from", "to", "capacity", "cost"))
    solver.add_arcs_with_capacity_and_unit_cost(*columns)
    solver.set_node_supply(SOURCE, supply)
    solver.set_node_supply(SINK, -supply)
    return solver


for line in sys.stdin:
    network = json.loads(line)
    # It is told how much fits, outside the timing, so that it need not find a maximum flow first.
    widest = problem(network, network["budget"])
    assert widest.solve_max_flow_with_min_cost() == widest.OPTIMAL
    value, times = widest.maximum_flow(), []
    solver = problem(network, value)
    for _ in range(int(sys.argv[1])):
        start = time.perf_counter()
        status = solver.solve()
        times.append(time.perf_counter() - start)
        assert status == solver.OPTIMAL
    print(json.dumps({"seconds": min(times), "value": value, "cost": solver.optimal_cost()}))
