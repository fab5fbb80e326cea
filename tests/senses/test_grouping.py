import numpy as np
import sample_corpus

from semdb.senses.grouping import group_uses


def around_axes(*sizes):
    """For each size, so many points close to an axis of their own."""
    axis = np.repeat(np.arange(len(sizes)), sizes)
    return np.eye(30)[axis] + np.random.default_rng(0).normal(0, 0.02, (len(axis), 30))


def test_the_number_of_groups_is_found_and_the_largest_comes_first():
    assert group_uses(around_axes(30, 90, 60)).label.tolist() == [2] * 30 + [0] * 90 + [1] * 60


def test_a_group_of_under_three_percent_joins_another():
    assert np.bincount(group_uses(around_axes(100, 80, 4)).label).size == 2
    assert np.bincount(group_uses(around_axes(100, 80, 8)).label).tolist() == [100, 80, 8]


def test_the_most_similar_groups_are_joined_to_give_the_number_asked_for():
    tokens = around_axes(50, 40, 30)
    tokens[90:, 1] += 0.1  # the third group leans to the second
    assert group_uses(tokens, 2).label.tolist() == [1] * 50 + [0] * 70


def test_later_uses_join_groups_without_shaping_them():
    tokens = around_axes(50, 40, 100)
    tokens[90:, 1] += 0.3
    assert group_uses(tokens, learn_from=90).label.tolist() == [0] * 50 + [1] * 140


def test_a_use_between_two_groups_is_the_least_central():
    tokens = around_axes(50, 40)
    tokens[7] = (tokens[0] + tokens[-1]) / 2
    assert group_uses(tokens, 2).centrality.argmin() == 7


def test_uses_that_are_all_the_same_make_one_group():
    assert not group_uses(np.ones((9, 4))).label.any()


def test_each_sense_has_its_own_fillers_and_substitutes(sample):
    senses = sample.senses("run", groups=2).senses
    business, motion = sorted(senses, key=lambda sense: " to " in sense.examples[0].text)
    for sense, relation, fillers, substitutes in (
        (business, "obj", sample_corpus.FIRMS, {"manage", "own", "direct"}),
        (motion, "obl:to", sample_corpus.PLACES, {"walk", "hurry", "rush"}),
    ):
        assert {f.word for f in sense.fillers if f.relation == relation} == set(fillers)
        assert {substitute.word for substitute in sense.substitutes[:3]} == substitutes
