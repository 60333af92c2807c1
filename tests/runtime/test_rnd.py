from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.runtime.rnd import Random
from bbcbasic.runtime.storage.cells import Cells


def register(seed=None):
    return Random(Cells(0), seed)


@given(st.integers(1, 2**31))
def test_it_follows_the_shift_register_bit_by_bit(seed):
    random = register(seed)
    bits = 2**32 - seed
    for _ in range(80):
        top, word = bits >> 32, bits & 0xFFFFFFFF
        mixed = (word >> 1 | top << 31) ^ (word << 12) % 2**32
        bits = (word & 1) << 32 | mixed ^ mixed >> 20
        assert random.integer() % 2**32 == bits % 2**32


def test_recorded_dice():
    random = register(2024)
    assert "".join(str(random.next(6)) for _ in range(30)) == "143255326455165336543244212141"


def test_a_negative_argument_starts_again_and_zero_repeats():
    random = register(77)
    first = [random.next(1) for _ in range(50)]
    assert random.next(0) == first[-1]
    assert random.next(-77) == -77
    assert [random.next(1) for _ in range(50)] == first


def test_without_a_seed_runs_differ():
    assert len({register().integer() for _ in range(5)}) > 1


def test_seed_0_repeats_and_is_not_stuck():
    first, second = register(0), register(0)
    throws = [first.next(6) for _ in range(60)]
    assert throws == [second.next(6) for _ in range(60)]
    assert set(throws) == {1, 2, 3, 4, 5, 6}
