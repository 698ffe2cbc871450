"""Small programs for both the virtual board and a real interpreter. Each leaves its answer in r."""

from itertools import product

ULAB_PRELUDE = """
from ulab import numpy as np

def row(dtype):
    span = 256 if dtype in (np.uint8, np.int8) else 65536
    lowest = -span // 2 if dtype in (np.int8, np.int16) else 0
    edges = [1, 2, 100, 127, 128, 255, 256, 32767, 32768, 65535, 7, 300]
    return np.array([(edge - lowest) % span + lowest for edge in edges], dtype=dtype)

def small(dtype):
    return np.array([3, 1, 2, 7, 5, 4, 9, 15, 6, 8, 11, 13], dtype=dtype)

def grid(dtype):
    return row(dtype).reshape((3, 4))

def shown(value):
    if isinstance(value, np.ndarray):
        return [chr(value.dtype), list(value.shape), value.tolist()]
    if isinstance(value, (tuple, list)):
        return [shown(each) for each in value]
    return value
"""

DTYPES = [f"np.{name}" for name in ("uint8", "int8", "uint16", "int16")]
SCALARS = [0, 1, 3, 127, 128, 255, 256, 32767, 32768, -1, -127, -128, -32767, 0.5, True]
OPERATORS = ["+", "-", "*", "//", "&", "|", "^", "<<", ">>", "%"]
FUNCTIONS = ["bitwise_and", "bitwise_or", "bitwise_xor", "left_shift", "right_shift"]
SLICES = ["1:", ":-1", "2:9", "::2", "1::3", "::-1", "9:2:-2", "-4:", "5:99", "3", "-1", "4:4"]
PLACES = ["1", "1, 2", "-1, -1", "1:", ":, 1", ":, 1:3", "::2, ::-1", "0, 1:", ":-1, :1"]

ON_ONE_ARRAY = """
r = ~a
r = -a
r = +a
r = len(a), len(g), a.size, g.size, a.itemsize, g.shape
r = list(a), list(g)
r = sum(a)
r = np.sum(a), np.sum(g), np.sum(g[1:, :2])
r = np.sum(g, axis=0), np.sum(g, axis=1), np.sum(a, axis=0)
r = np.min(a), np.max(g)
r = np.any(a), np.all(a), np.any(a - a), np.all(a * 128)
r = np.roll(a, 1), np.roll(a, -5), np.roll(g, 1)
r = np.roll(g, 1, axis=0), np.roll(g, -1, axis=1)
r = np.concatenate((a, a[:3]))
r = np.concatenate((g, g[:1])), np.concatenate((g, g), axis=1)
r = g.transpose(), g.flatten(), g[:, 1:].copy(), a.reshape((-1, 2)), g.reshape(12)
r = g + g[0], g & g[:, :1], g * g[1:2]
r = a.byteswap(), a
v = a[2:]; v.byteswap(inplace=True); r = a
r = list(bytes(a)), list(bytearray(g)), list(bytes(a[2:5])), list(g.tobytes())
r = list(a[::2].tobytes())
r = list(memoryview(a)), list(memoryview(g)), list(memoryview(a[3:]))
r = list(memoryview(a[::2]))
r = int.from_bytes(a.tobytes(), "big")
t = a.tobytes(); a += 1; r = list(t)
t = a[4:].tobytes(); a += 1; r = list(t)
t = a.tobytes(); u = t[:4]; a += 1; r = list(u)
t = a[4:].tobytes(); u = t[:4]; a += 1; r = list(u)
t = (a + 1).tobytes(); r = list(t + t), t.count(bytes([2]))
memoryview(a)[:4] = memoryview(a)[8:]; r = a
memoryview(a)[1:] = memoryview(a)[:-1]; r = a
memoryview(g)[:] = memoryview(a + 1); r = g
v = a[2:6]; v += 1; r = a
v = a[2:6]; v &= 1; r = a, v
v = a.reshape((2, 6)); v *= 3; r = a
v = a.copy(); v += 1; r = a
v = a[1:]; v += a[:-1]; r = a
v = a[:6]; v += a[6:]; r = a
a += a; r = a
g += g[0].copy(); r = g
a[1:] = a[:-1]; r = a
a[:6] = a[6:]; r = a
a[:] = a[:1].copy(); r = a
g[:] = g[0].copy(); r = g
g[0] = g[2]; g[:, 3] = g[:, 0]; r = g
a[:3] = [1, 2, 3]; r = a
b = bytearray(8); v = np.frombuffer(b, dtype=a.dtype); v += 77; v[1] = 1; r = list(b)
r = np.frombuffer(bytes(range(120, 136)), dtype=a.dtype, count=3, offset=4)
r = np.frombuffer(a, dtype=np.uint8)
r = np.zeros(3, dtype=a.dtype), np.ones((2, 2), dtype=a.dtype), np.full(2, 100, dtype=a.dtype)
r = np.full(2, 40000, dtype=a.dtype)
r = np.array(range(3), dtype=a.dtype), np.array(bytes([1, 200]), dtype=a.dtype)
r = np.array([[1, 2], [3, -4]], dtype=a.dtype)
r = a[12]
r = a + a[1:]
r = a[a]
r = a[[1, 2]]
r = a.astype(np.uint8)
r = a.sum()
r = np.count_nonzero(a)
r = np.take(a, a)
r = np.zeros(2, dtype=np.uint32)
r = a.reshape((2, 2, 3))
r = a.reshape(3, 4)
r = a.reshape([3, 4])
r = np.roll(a, 1, 0)
r = np.zeros(2, a.dtype)
r = np.zeros([2, 2], dtype=a.dtype)
r = np.zeros(0, dtype=a.dtype) & 1
"""


def ulab_cases():
    for dtype in DTYPES:
        start = f"a = row({dtype}); g = grid({dtype}); "
        lines = ON_ONE_ARRAY.strip().splitlines()
        others = [f"small({other})" for other in DTYPES] + SCALARS
        for operator, other in product(OPERATORS, others):
            lines += [f"r = a {operator} {other}", f"r = ({other}) {operator} a"]
            lines += [f"b = a; a {operator}= {other}; r = a, b"]
        lines += [f"r = np.{name}(a, {other})" for name, other in product(FUNCTIONS, others)]
        lines += [f"r = np.array({of}, dtype={to})" for of, to in product(("a", "a[:4]"), DTYPES)]
        lines += [f"a[:] = row({other}); r = a" for other in DTYPES]
        lines += [f"a[{at}] = {value}; r = a" for at, value in product(("1", "2:5"), SCALARS)]
        for array, indices in (("a", SLICES), ("g", PLACES)):
            for index in indices:
                lines += [f"r = {array}[{index}]", f"{array}[{index}] = 9; r = {array}"]
        yield from (start + line for line in lines)


DISPLAYIO_PRELUDE = """
from displayio import Bitmap, Palette

def drawn(width, height, count):
    bitmap = Bitmap(width, height, count)
    for index in range(width * height):
        bitmap[index] = (index * index + index // 3) % count
    return bitmap

def shown(value):
    return value
"""

ON_ONE_BITMAP = """
r = list(bytes(b)), b.width, b.height, b.bits_per_value
r = len(memoryview(b)), list(memoryview(b)[:3])
r = [b[x, y] for x in range(b.width) for y in range(b.height)]
b.fill(1); r = list(bytes(b))
b[b.width - 1, 1] = 1; b[0] = 1; r = list(bytes(b))
memoryview(b)[0] = 0x9C; b.dirty(); r = [b[x] for x in range(b.width)]
b[0] = (1 << b.bits_per_value) - 1; r = b[0]
b[0] = 1 << b.bits_per_value; r = b[0]
b[0] = -1; r = b[0]
b[0] = True; r = b[0]
b.fill(1 << b.bits_per_value); r = b[0]
r = b[b.width, 0]
r = b[-1]
r = b[b.width * b.height]
r = b[0:2]
r = len(b)
r = b.count(0)
r = bool(b), b == b, b == drawn(b.width, b.height, 2)
b.width = 3; r = b.width
"""

ON_A_PALETTE = """
r = len(p), p[0]
p[1] = 0x123456; p[2] = (1, 2, 3); r = p[1], p[2]
p[1] = 0x1000000; r = p[1]
p[3] = 1; r = 0
p[-1] = 1; r = p[2]
p.make_transparent(1); p[1] = 5; r = [p.is_transparent(n) for n in range(3)], p[1]
p.make_transparent(1); p.make_opaque(1); r = p.is_transparent(1)
p.make_transparent(-1); r = p.is_transparent(2)
"""


def displayio_cases():
    for width, count in product((1, 7, 17, 64), (1, 2, 3, 4, 5, 16, 17, 256)):
        for line in ON_ONE_BITMAP.strip().splitlines():
            yield f"b = drawn({width}, 2, {count}); {line}"
    yield from (f"p = Palette(3); {line}" for line in ON_A_PALETTE.strip().splitlines())
