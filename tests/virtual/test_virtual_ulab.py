"""The traps of ulab 6.5.3, which NumPy and later versions of ulab would hide."""

import pytest

from lifedial.virtual import Refusal

pytest_plugins = ["virtual_programs"]

START = "from ulab import numpy as np\na = np.array([1, 2, 200, 255], dtype=np.uint8)\n"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("print(a + 100)", "array([101, 102, 44, 99], dtype=uint8)"),
        ("print(a + 256)", "array([257, 258, 456, 511], dtype=uint16)"),
        ("b = a; a += 1; print(b[0])", "2"),
        ("b = a; a |= 2; print(b[0], a[0])", "1 3"),
        ("b = a.tobytes(); a += 1; print(b[0])", "2"),
        ("print(np.sum(a), np.sum(a.reshape((2, 2)), axis=1).tolist())", "458 [3, 199]"),
        ("print(len(memoryview(np.zeros((2, 3), dtype=np.uint16))))", "6"),
    ],
)
def test_dtypes_and_sharing_are_ulabs(printed, line, answer):
    assert printed(START + line) == [answer]


def test_a_large_sum_is_inexact_as_on_the_board(printed):
    numbers = [n * n * 7 % 65536 for n in range(2000)]
    (total,) = printed(START + f"print(np.sum(np.array({numbers}, dtype=np.uint16)))")
    assert int(total) == sum(numbers) - 20  # as on CircuitPython 10.2.1


@pytest.mark.parametrize(
    "line",
    [
        "a >> 1",
        "a << 1",
        "a % 2",
        "a & 0x8000",
        "1 & a",
        "a + 0.5",
        "a // 0",
        "a[a]",
        "a[[0, 1]]",
        "a.astype(np.uint16)",
        "a.sum()",
        "np.take(a, a)",
        "np.uint32",
        "np.count_nonzero(a)",
        "np.array_equal(a, a)",
        "np.zeros(4)",
        "np.zeros((2, 2, 2), dtype=np.uint8)",
        "np.array([256], dtype=np.uint8)",
        "a[:] = a + 256",
        "a[::2].tobytes()",
        "memoryview(a[::2])",
        "a[1:] = a[:-1]",
        "b = a[1:]; b += a[:-1]",
        "a[2:2] = 0",
    ],
)
def test_the_rest_is_refused(printed, line):
    with pytest.raises(Refusal, match=r'"code\.py", line 3'):
        printed(START + line)
