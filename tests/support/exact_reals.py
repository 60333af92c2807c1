"""The rules of five-byte arithmetic in exact fractions, and operands chosen to strain them."""

import math
from fractions import Fraction
from random import Random

from hypothesis import strategies as st

from bbcbasic.errors import BasicError

TOO_BIG = "Number too big"


def outcome(function, *operands):
    """A result that tells the two zeros apart, or the error's message."""
    try:
        return function(*operands).hex()
    except BasicError as error:
        return error.message


def exponent(value):
    """The e for which 2^(e-1) <= |value| < 2^e."""
    value = abs(Fraction(value))
    e = value.numerator.bit_length() - value.denominator.bit_length()
    return e + 1 if value >= Fraction(2) ** e else e


def rounded(value, truncate=False):
    if value == 0:
        return (0.0).hex()
    place = Fraction(2) ** (exponent(value) - 32)
    mantissa, rest = divmod(abs(value) / place, 1)
    if not truncate and rest >= Fraction(1, 2):
        mantissa = mantissa | 1 if rest == Fraction(1, 2) else mantissa + 1
    size = mantissa * place
    if size >= 2**127:
        return TOO_BIG
    return (0.0 if size <= Fraction(1, 2**129) else math.copysign(size, value)).hex()


def exact_sum(a, b):
    larger, smaller = sorted([Fraction(a), Fraction(b)], key=abs, reverse=True)
    if smaller == 0 or exponent(larger) - exponent(smaller) > 32:
        return rounded(larger)
    total = larger + smaller
    return rounded(total, truncate=a * b < 0 and total != 0 and exponent(total) == exponent(larger))


def exact_product(a, b):
    return rounded(Fraction(a) * Fraction(b))


def exact_quotient(a, b):
    return rounded(Fraction(a) / Fraction(b)) if b else "Division by zero"


def exact_root(a):
    # A root is never a tie, so 400 bits of it decide.
    return rounded(Fraction(math.isqrt(int(Fraction(a) * 4**400)), 2**400)) if a >= 0 else "Negative root"


def real(mantissa, top, negative=False):
    """The real with these leading bits and a magnitude under 2^top, as far as the range allows."""
    size = math.ldexp(mantissa, max(-128, min(top, 127)) - mantissa.bit_length())
    return 0.0 if size <= 2.0**-129 else -size if negative else size


def mantissa(random):
    """Random, short, or mostly zeros or ones: those last put sums on and beside every boundary."""
    few_bits = sum({1 << random.randrange(31) for _ in range(random.randrange(3))})
    return random.choice(
        [
            random.getrandbits(32),
            random.getrandbits(random.randint(1, 22)),
            2**31 + few_bits,
            2**32 - 1 - few_bits,
            2**31 + random.getrandbits(10),
            2**32 - 1 - random.getrandbits(10),
        ]
    )


def addends(random):
    top = random.choice([random.randint(-128, 127), random.randint(-2, 36), -128, -127, -107, 127])
    gap = random.choice([0, 1, random.randint(0, 36), random.randint(19, 34), random.randint(0, 70)])
    pair = [real(mantissa(random), place, random.getrandbits(1)) for place in (top, top - gap)]
    random.shuffle(pair)
    return pair


def _scaled(random, a, b):
    top = random.choice([random.randint(-128, 127), random.randint(-3, 9)])
    other = random.choice([random.randint(-3, 9), random.choice([-128, 128]) + random.randint(-2, 2) - top])
    return real(a, top, random.getrandbits(1)), real(b, random.choice([other, -other]), random.getrandbits(1))


def factors(random):
    """Often with a product whose low 32 or 31 bits are a half, give or take less than a double can show."""
    a, b = mantissa(random), mantissa(random)
    if random.getrandbits(1):
        a |= 1
        bits = random.choice([31, 32])
        b = (2 ** (bits - 1) + random.randint(-3, 3)) * pow(a, -1, 2**bits) % 2**bits | 2**31
    return _scaled(random, a, b)


def dividend_and_divisor(random):
    """Often with a quotient that is a hair from a 33-bit number."""
    a, b = mantissa(random), mantissa(random)
    if random.getrandbits(1):
        b |= 2**31 + 1
        a = random.choice([-1, 1]) * pow(2, -random.choice([32, 33]), b) % b
    return _scaled(random, a, b)


def radicand(random):
    """The root of a mantissa just off a power of two is a hair from a 33-bit number."""
    return (real(mantissa(random), random.randint(-128, 127), random.random() < 0.05),)


def batches(operands, size):
    """Hypothesis picks the seed: drawing each bit through it would allow far too few operands."""
    return st.integers(0, 2**32).map(Random).map(lambda r: [operands(r) for _ in range(size)])
