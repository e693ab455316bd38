"""The algebra of the groups by which reshapes merge and split dimensions."""

from hypothesis import given, settings
from hypothesis import strategies as st

from pyopt.dialects.shaped import collapsed_shape
from pyopt.dialects.shaped.grouping import compose_groups, factor_groups, infer_groups
from pyopt.ir import DYNAMIC

quick = settings(max_examples=200, derandomize=True, deadline=None)
shapes = st.lists(st.sampled_from([1, 2, 3, 4]), min_size=1, max_size=7)


def draw_groups(data, rank):
    groups = [[0]]
    for dim in range(1, rank):
        if data.draw(st.booleans()):
            groups.append([])
        groups[-1].append(dim)
    return groups


@quick
@given(shapes, st.data())
def test_composed_groups_collapse_like_both_steps_and_factor_again(shape, data):
    fine = draw_groups(data, len(shape))
    coarse = draw_groups(data, len(fine))
    whole = compose_groups(fine, coarse)
    assert collapsed_shape(shape, whole) == collapsed_shape(collapsed_shape(shape, fine), coarse)
    assert factor_groups(fine, whole) == coarse


@quick
@given(shapes, st.data())
def test_static_sizes_settle_the_groups(shape, data):
    collapsed = collapsed_shape(shape, draw_groups(data, len(shape)))
    groups = infer_groups(shape, collapsed)
    if len(collapsed) == len(shape):
        assert groups is None
    else:
        assert collapsed_shape(shape, groups) == collapsed


def test_a_size_between_two_dynamic_ones_could_join_either():
    assert infer_groups([DYNAMIC, 2, DYNAMIC], [DYNAMIC, DYNAMIC]) is None
    assert infer_groups([DYNAMIC, 1, DYNAMIC], [DYNAMIC, DYNAMIC]) == [[0], [1, 2]]
