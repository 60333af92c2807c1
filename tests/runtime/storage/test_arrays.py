import exact_reals as exact
import pytest
from both_tiers import output
from exact_reals import batches
from hypothesis import given, settings

from bbcbasic import BasicError, Session
from bbcbasic.values import integers, reals


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("DIM a(2,2):x=a(0,3)", "Subscript out of range"),
        ("DIM a(2,2):x=a(-1,0)", "Subscript out of range"),
        ("DIM a(2,2):x=a(0)", "Incorrect number of subscripts"),
        ("DIM a(2):x=a(0,0)", "Subscript out of range"),
        ("LOCAL a():x=a(0)", "Undimensioned array"),
        ("LOCAL a():x=a(0,0)", "Undimensioned array"),
        ("LOCAL a():a()=1", "Undimensioned array"),
        ("DIM a(-1)", "Impossible dimension"),
        ("DIM a(9999,9999,9999,9999,9999,9999)", "No room for this dimension"),
        ("DIM a(1),a(1)", "Arrays cannot be redimensioned"),
        ("DIM a(1):x=DIM(a(),2)", "Incorrect number of subscripts"),
        ("DIM a(3),b(1,1):a()=b()", "Can't assign to array of this size"),
        ("DIM a(1,2),b(2,1):a()=b()", "Can't assign to array of this size"),
        ("DIM a(3),b%(3):a()=b%()", "Type mismatch between arrays"),
        ("DIM a(1,2):a()=a().a()", "Can't assign to array of this size"),
        ("DIM a(2,1),b(1,1),c(1,2):a()=b().c()", "Can't assign to array of this size"),
        ("DIM a(1):a()=a().a()", "Can't assign to array of this size"),
        ("DIM a$(1):a$()=a$()*a$()", "Type mismatch between arrays"),
    ],
)
def test_errors(line, message):
    assert output("PROCp", f"DEF PROCp:{line}") == f"{message} at line 2"


def test_the_last_subscript_varies_fastest():
    assert output("DIM a%(1,1,2):a%()=0,1,2,3,4,5,6,7,8:PRINT ;a%(1,0,2)") == "8"


def test_an_error_leaves_the_earlier_elements_stored():
    lines = "DIM a%(3),b%(3):b%()=2,2,0,4:ON ERROR PRINT ;ERR;a%(1);a%(2);a%(3):END", "a%()=8.9/b%()"
    assert output(*lines) == "18400"


def test_a_product_may_overwrite_its_operand():
    assert output("DIM v%(1),m%(1,1):v%()=1,2:m%()=0,1,1,0:v%()=m%().v%():PRINT ;v%(0);v%(1)") == "21"


def test_functions_of_a_whole_array():
    lines = (
        'DIM a%(1),a$(1),b%(2):a%()=&7FFFFFFF:a$()="ab","c":b%()=1,-2,2',
        "PRINT ;SUM a%();SUM a$();SUMLEN a$();MOD b%()",
    )
    assert output(*lines) == "-2abc33"


def test_new_arrays_are_blank_where_old_ones_were():
    lines = ["PROCp:PROCp:CLEAR:DIM g(1):g()=5:CLEAR:DIM g(1):PRINT ;g(1):END"]
    lines += ['DEF PROCp:LOCAL a%(),a$():DIM a%(1),a$(1):PRINT ;a%(1);a$(1);:a%()=7:a$()="x":ENDPROC']
    assert output(*lines) == "000"


def test_an_array_that_outlives_its_procedure_is_undimensioned():
    lines = "DIM g(1):PROCp:PRINT g(0)", "DEF PROCp:LOCAL a():DIM a(5):SWAP a(),g():ENDPROC"
    assert output(*lines) == "Undimensioned array at line 1"


@pytest.mark.parametrize("suffix", ["%", ""])
def test_a_matrix_product_rounds_each_step_in_order(suffix):
    def element(random):
        if suffix:
            return random.choice([-(2**31), -1, random.randint(1, 99), random.randint(-(2**31), 2**31 - 1)])
        return exact.real(exact.mantissa(random) or 1, random.randint(-9, 9), random.getrandbits(1))

    add, multiply = (
        (integers.add, lambda a, b: integers.wrap(a * b)) if suffix else (reals.add, reals.multiply)
    )

    @settings(max_examples=10)
    @given(batches(element, 9))
    def check(items):
        with Session() as basic:
            basic.execute("DIM m?(1,2),v?(2),r?(1)".replace("?", suffix))
            for index, item in enumerate(items):
                basic["x" + suffix] = float(item)
                basic.execute(
                    (f"m?({index // 3},{index % 3})=x?" if index < 6 else f"v?({index - 6})=x?").replace(
                        "?", suffix
                    )
                )
            basic.execute("r?()=m?().v?()".replace("?", suffix))
            terms = [list(map(multiply, items[start : start + 3], items[6:])) for start in (0, 3)]
            assert basic[f"r{suffix}()"] == [add(add(a, b), c) for a, b, c in terms]

    check()


@pytest.mark.parametrize("suffix", ["", "%"])
def test_a_matrix_product_can_be_stopped(suffix):
    with Session(memory=2**25, time_limit=0.2) as basic, pytest.raises(BasicError, match="Time limit"):
        basic.execute("DIM a?(1500,1500),b?(1500,1500):a?()=b?().b?()".replace("?", suffix))


def test_a_subscript_that_remakes_its_array_reaches_nothing_else():
    lines = "DIM a%(9999,1):a%(9999,FNremake)=1", "DEF FNremake:CLEAR:DIM a%(0,9999):=5"
    assert output(*lines) == "Subscript out of range at line 1"


def test_sumlen_leaves_the_statements_other_strings_alone():
    line = 'DIM a$(4999):a$()=STRING$(255,"x"):b$="kept":PRINT b$+STR$ SUMLEN a$()'
    assert output(line, memory=2**21) == "kept1275000"
