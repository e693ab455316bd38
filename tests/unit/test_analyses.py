"""The analyses of inequalities and of graphs, on random inputs."""

from itertools import product
from random import Random

from programs import seeds

from pyopt.analysis.graphs import strongly_connected
from pyopt.analysis.ranges import Facts
from pyopt.ir.affine import Constant, Symbol


def test_facts_imply_only_what_is_true():
    x, y, proved = Symbol(0), Symbol(1), 0
    for seed in seeds(150):
        rng = Random(seed)
        goal, *known = (
            x * rng.randint(-2, 2)
            + y * rng.randint(-2, 2) // rng.randint(1, 3)
            + rng.randint(-3, 3)
            for _ in range(3)
        )
        facts = Facts()
        facts.assume(*known)
        if facts.imply(goal):
            proved += 1
            for point in product(map(Constant, range(-6, 7)), repeat=2):
                wanted, *given = (e.substitute((), point).evaluate(()) for e in (goal, *known))
                assert wanted >= 0 or min(given) < 0, (goal, known, point)
    assert proved


def test_groups_of_callers_come_after_their_callees():
    for seed in seeds(50):
        rng = Random(seed)
        graph = {node: rng.sample(range(7), rng.randint(0, 2)) for node in range(7)}
        reach = {node: {node} for node in graph}
        for node in list(graph) * 7:
            reach[node].update(*(reach[each] for each in graph[node]))
        seen = set()
        for group in strongly_connected(graph):
            seen.update(group)
            assert set(group) == {each for each in reach[group[0]] if group[0] in reach[each]}
            assert reach[group[0]] <= seen
        assert len(seen) == 7
