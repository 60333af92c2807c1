"""Puts a statement's failure into words: the cause, and the cure."""

from inspect import signature
from typing import Any

from bbcbasic.compiler.ir.operations import Operation
from bbcbasic.compiler.lowering.keywords import Forms
from bbcbasic.compiler.lowering.keywords import rules as keyword_rules
from bbcbasic.diagnosis.spelling import name_length, shown
from bbcbasic.diagnosis.trial import MISCOUNTED, TrialFailure
from bbcbasic.errors import Fault
from bbcbasic.program.tokens.keywords import COMMAND_PREFIX, INFIX_WORDS, STATEMENT_TOKENS
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.program.tokens.scans import SEPARATORS
from bbcbasic.program.tokens.spotting import ASSIGNMENT
from bbcbasic.runtime.stored_program import StoredProgram
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import (
    MISTAKE,
    Advice,
    advice_for,
    keyword_assigned_to,
    keyword_starting_name,
    not_a_name,
)
from bbcbasic.syntax.lexer import Token, readings
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.parser import parse_parameters
from bbcbasic.syntax.reader import ParsedStatement

_CURES = {
    Fault.MISSING_QUOTE: 'This string has no closing ". A " within a string is written twice.',
    Fault.MISSING_BRACKET: "A bracket is still open here: add a ).",
    Fault.NO_END_OF_DIMENSIONS: "A bracket is still open here: add a ).",
    Fault.MISSING_OPEN_BRACKET: "A ( must come here, with no space before it.",
    Fault.MISSING_COMMA: "A comma and another argument must come here.",
    Fault.MISSING_EQUALS: "An = and a value must come here.",
    Fault.MISSING_FOR_EQUALS: "FOR needs an = here, as in FOR i%=1 TO 10.",
    Fault.MISSING_TO: "FOR needs TO here, as in FOR i%=1 TO 10.",
    Fault.MISSING_HASH: "A # must come before a file's handle, as in CLOSE#file%.",
    Fault.MISSING_OF: "CASE needs OF at the end of its line, as in CASE key$ OF. Each choice is a WHEN.",
    Fault.OF_NOT_LAST: "Nothing may follow OF, not even a REM: start a new line.",
    Fault.BAD_FOR_VARIABLE: "FOR counts in a numeric variable, as in FOR i%=1 TO 10.",
    Fault.BAD_MOUSE_VARIABLE: "MOUSE stores into numeric variables, as in MOUSE x%,y%,buttons%.",
    Fault.ZERO_STEP: "With STEP 0 the loop could never end.",
    Fault.ON_SYNTAX: "ON needs GOTO, GOSUB or a list of PROCs after its number.",
    Fault.BAD_DIM: "DIM needs a name and a size, as in DIM score%(10).",
    Fault.BAD_HEX: "& starts a number in hexadecimal, such as &FF. Strings are joined with +.",
    Fault.BAD_BINARY: "% starts a number in binary. As the end of a name, it has no space before it.",
    Fault.HEX_TOO_LARGE: "A number in hexadecimal has at most eight digits.",
    Fault.BAD_CALL: "FN and PROC need a name straight after them.",
    Fault.BAD_RETURN_ARGUMENT: "The argument for a RETURN parameter must be a variable.",
    Fault.BAD_ARRAY_ARGUMENT: "The argument for an array parameter must be a whole array, such as a().",
    Fault.ARRAY_PARAMETER_TYPE: "The array's name must end as the parameter's does: in %, $ or neither.",
    Fault.ARRAY_REFERENCE: "A whole array cannot stand here: put a subscript between its brackets.",
    Fault.ARRAYS_DIFFER: "The arrays in one statement must have one type, and strings can only be joined.",
    Fault.NUMERIC_VARIABLE_NEEDED: "This needs a numeric variable. A single string needs no DIM.",
    Fault.DIVISION_BY_ZERO: "This divides by zero.",
    Fault.NEGATIVE_ROOT: "A negative number has no square root.",
    Fault.LOGARITHM_RANGE: "Only a number above zero has a logarithm, or a power that is not whole.",
    Fault.NUMBER_TOO_BIG: "This number is too big: an integer holds up to 2147483647, and a real 1.7E38.",
    Fault.STRING_TOO_LONG: "A string holds at most 255 characters.",
}
_CURE_OF = {fault.value: cure for fault, cure in _CURES.items()}
_NO_CHAIN = "Comparisons and shifts do not chain: join two with AND, or put one in brackets."
_OUT_OF_PLACE = dict.fromkeys(("=", "<>", "<", ">", "<=", ">=", "<<", ">>", ">>>"), _NO_CHAIN) | {
    ")": "This ) closes no bracket.",
    ";": "A semicolon does not end a statement. Statements are parted by colons.",
    "LET": "LET needs a variable after it, as in LET x=1.",
    "TAB(": "TAB belongs in PRINT or INPUT.",
    "THEN": "THEN must come straight after the condition of an IF, on the same line.",
}
_VALUES = ("NAME", "DECIMAL", "LITERAL", "PLAIN_FUNCTION", "PSEUDO_VARIABLE")
_NEED_VARIABLES = ("READ", "LOCAL", "NEXT", "SWAP", "INPUT #", "CALL")


class Explainer:
    """Explains the failure of one statement. `text` is its tokenised line, which its offsets are into."""

    def __init__(
        self, text: bytes, statement: ParsedStatement[Any], start: int, program: StoredProgram
    ) -> None:
        self._text = text
        self._statement = statement
        self._start = start
        self._program = program

    def explain(self, failure: TrialFailure) -> Advice:
        at = self._start if failure.at in (None, MISCOUNTED) else failure.at
        assert at is not None
        is_name = isinstance(self._statement.node, nodes.Unassigned)
        return (
            (is_name and advice_for(self._text, self._start, MISTAKE))
            or advice_for(self._text, at, failure.error.number)
            or keyword_assigned_to(self._text, self._start)
            or self._by_fault(failure, at)
        )

    def _by_fault(self, failure: TrialFailure, at: int) -> Advice:
        node = self._statement.node
        if failure.is_one_of(Fault.NUMBER_NEEDED, Fault.STRING_NEEDED):
            return self._mismatch(failure)
        if failure.is_one_of(Fault.ARGUMENTS):
            return self._wrong_call(failure.within)
        if failure.at == MISCOUNTED or (failure.at is None and failure.is_one_of(Fault.MISSING_COMMA)):
            return self._first_fault() or self._miscount(failure.within)
        if isinstance(node, nodes.Unassigned) and failure.within is node:
            return self._unassigned(node.target)
        if failure.is_one_of(Fault.SYNTAX, Fault.UNKNOWN_VARIABLE, Fault.BAD_FOR_VARIABLE) and not failure.at:
            if found := self._not_a_variable() or (isinstance(node, nodes.Faulty) and self._no_statement()):
                return found
        elif failure.is_one_of(Fault.SYNTAX):
            return self._left_over(at)
        elif failure.is_one_of(Fault.UNKNOWN_VARIABLE):
            return self._no_value(at)
        return self._cure(failure)

    def _cure(self, failure: TrialFailure) -> Advice:
        error, at = failure.error, failure.at
        hint = _CURE_OF.get((error.number, error.message), f"{error.message}.")
        if at is None:
            return self._about(failure.within, hint)
        word = self._word(at)
        if failure.is_one_of(Fault.BAD_DIM) and word[:1].isupper():
            word = word.rstrip("(")
            return keyword_starting_name(self._text, at) or Advice(
                not_a_name(word, word), at, at + 1, word=word
            )
        if failure.is_one_of(Fault.MISSING_BRACKET) and self._line[at] not in SEPARATORS:
            is_comma = word == ","
            hint = "Only one value goes in these brackets." if is_comma else f"A ) is missing before {word}."
        return Advice(hint, at, self._word_end(at))

    def _first_fault(self) -> Advice | None:
        """A fault in the text is the cause of a count that is wrong."""
        faults = [node for node in nodes_in(self._statement.node) if isinstance(node, nodes.Faulty)]
        if not (fault := min(reversed(faults), key=lambda each: each.at, default=self._statement.fault)):
            return None
        found = TrialFailure(fault.fault(), fault.at, self._statement.node)
        return advice_for(self._text, fault.at, found.error.number) or self._by_fault(found, fault.at)

    # Text that makes no sense

    def _unassigned(self, target: Any) -> Advice:
        if isinstance(target, nodes.Indirect):
            return self._about(target, "This starts like a store into memory, and so needs an =.")
        name, rest = target.name.rstrip("("), self._text[self._statement.end :]
        if self._program.definition("PROC" + name):
            hint = f"To call a procedure, write PROC before its name: PROC{name}."
        elif rest.startswith(b"(") and isinstance(target, nodes.Name):
            hint = f"Take out the space between {name} and its bracket."
        elif rest.rstrip() == b":" and not self._text[: self._start].strip():
            hint = "BASIC V has no labels: give the line a number, or make it a procedure."
        elif ASSIGNMENT.match(rest) and name.islower():
            hint = "A name cannot have a space in it: use _."
        else:
            hint = f"{name} is not a keyword, and has no = after it to make an assignment."
        return self._about(target, hint)

    def _no_statement(self) -> Advice:
        word, start = self._word(self._start), self._start
        if self._text.startswith(COMMAND_PREFIX, start):
            hint = f"{word} works only at the prompt, and not in a program."
        elif word.startswith("FN"):
            hint = f"A function's result must be used, as in result={word}. For no result, make it a PROC."
        elif word in INFIX_WORDS - {"THEN"}:
            hint = f"A statement cannot start with {word}, nor go on from the line before."
        elif word[:1].isupper() and word not in _OUT_OF_PLACE:
            hint = f"{word} is not a statement: use its value in PRINT, or assign it to a variable."
        else:
            hint = _OUT_OF_PLACE.get(word, f"A statement cannot start with {word}.")
        glued = None if self._text[:start][-1:].isalnum() else keyword_starting_name(self._text, start)
        return glued or Advice(hint, start, self._word_end(start))

    def _left_over(self, at: int) -> Advice:
        word, node, last = self._word(at), self._statement.node, self._statement.tokens[-1]
        is_apart = self._text[at - 1] in b" ," and not self._starts_statement(at)
        if is_apart and (glued := keyword_starting_name(self._text, at)):
            return glued
        if word in ("'", "/", "REM"):
            hint = "A comment after a statement starts with :REM."
        elif word in _OUT_OF_PLACE:
            hint = _OUT_OF_PLACE[word]
        elif self._starts_statement(at):
            hint = f"Put a colon before {word}, which starts another statement."
        elif last.terminal == "PROC_NAME" or last.value == "RND":
            hint = f"What follows {last.value} goes in brackets, with no space: {last.value}(...)."
        elif last.terminal == "PLAIN_FUNCTION" or (isinstance(node, nodes.Command) and not node.arguments):
            hint = f"{last.value} takes no argument."
        else:
            hint = f"The statement is complete before {word}: is an operator, a comma or a colon missing?"
        return Advice(hint, at, self._word_end(at))

    def _no_value(self, at: int) -> Advice:
        before = [token for token in self._statement.tokens if token.end <= at]
        last, word = before[-1], self._word(at)
        if self._line[at] in SEPARATORS:
            return Advice(f"A value must come after {self._word(last.start)}.", last.start, last.end)
        if found := keyword_starting_name(self._text, at):
            return found
        is_after_value = last.terminal in _VALUES or last.value in (")", ";")
        if word == "'":
            hint = 'A string goes between double quotes: "like this".'
        elif word.startswith("PROC") and not is_after_value:
            hint = "A procedure gives no value. For one that does, make it an FN."
        elif word == ")" and last.value == "(" and before[-2].terminal in ("FN_NAME", "PROC_NAME"):
            hint = "Empty brackets are not allowed: put the arguments in, or take the brackets out."
        elif is_after_value and word in _OUT_OF_PLACE:
            hint = _OUT_OF_PLACE[word]
        elif is_after_value and self._starts_statement(at):
            hint = f"Put a colon before {word}, which starts another statement."
        else:
            hint = f"A value must come after {self._word(last.start)}, and {word} is not one."
        return Advice(hint, at, self._word_end(at))

    def _starts_statement(self, at: int) -> bool:
        return any(self._text.startswith(token, at) for token in STATEMENT_TOKENS)

    def _not_a_variable(self) -> Advice | None:
        match self._statement.node:
            case nodes.For(variable):
                wanted: Any = (variable,)
            case nodes.Command(keyword, arguments) if keyword in _NEED_VARIABLES:
                wanted = arguments[keyword in ("CALL", "INPUT #") :]
            case nodes.Definition(_, parameters):
                wanted = [parameter.target for parameter in parameters]
            case nodes.Sys(_, outputs):
                wanted = outputs
            case _:
                return None
        for node in wanted:
            if isinstance(node, nodes.Faulty):
                return self._no_value(node.at) if node.before is None else None
            if not isinstance(
                node, nodes.Name | nodes.Element | nodes.Indirect | nodes.WholeArray | nodes.Empty
            ):
                found = self._about(node, "A variable must come here.")
                if isinstance(node, nodes.Function) and node.keyword[0].isalpha():
                    word = node.keyword
                    hint = not_a_name(word, word)
                    return keyword_starting_name(self._text, found.start) or found._replace(
                        hint=hint, word=word
                    )
                return found
        return None

    # Arguments

    def _miscount(self, node: Any) -> Advice:
        if isinstance(node, nodes.Print | nodes.InputStatement):
            return self._about(node, "TAB takes 1 or 2 arguments: TAB(column) or TAB(x,y).")
        node = node.target if isinstance(node, nodes.PseudoAssignment) else node
        word, forms, given = node.keyword, _forms_of(node), _given(node)
        if not forms:
            word = word.rstrip("(")
            return self._about(node, f"{word} cannot take {_count([given])}: see HELP {word}.")
        usages = [_usage(word, forms, count) for count in sorted(forms)]
        usage = f": {_together(usages)}" if all(usages) and len(usages) < 3 else ""
        return self._about(node, f"{word.rstrip('(')} takes {_count(sorted(forms))}, not {given}{usage}.")

    def _wrong_call(self, node: nodes.Call) -> Advice:
        if found := self._first_fault():
            return found
        address = self._program.definition(node.name)
        location = self._program.locate(address) if address else None
        assert location
        parameters, end, _ = parse_parameters(location.line.text + b"\r", location.offset)
        heading = node.name + expand_tokens(location.line.text[location.offset : end]).strip()
        counts = f"{_count([len(parameters)])}, not {len(node.arguments)}"
        return self._about(node, f"{node.name} takes {counts}: its DEF has {heading}.")

    # Types

    def _mismatch(self, failure: TrialFailure) -> Advice:
        wants_string = failure.is_one_of(Fault.STRING_NEEDED)
        wanted, given = ("a string", "a number") if wants_string else ("a number", "a string")
        within, misfit = failure.within, failure.misfit
        if (forms := _forms_of(within)) and _given(within) not in forms:
            return self._first_fault() or self._miscount(within)
        name = _name_of(misfit)
        is_glued = isinstance(within, nodes.Function) and isinstance(misfit, nodes.Name) and len(name) > 1
        if is_glued and (found := keyword_starting_name(self._text, self._about(misfit, "").start)):
            return found
        subject = name or "this"
        cure = f"{'STR$' if wants_string else 'VAL'}({name or '...'}) makes {wanted} of it."
        if isinstance(misfit, nodes.Decimal):
            cure = f'As a string it is written "{name}".'
        match within:
            case nodes.Binary("+"):
                hint = f"+ cannot join a string and a number, and {subject} is {given}. {cure}"
            case nodes.Binary("=" | "<>" | "<" | ">" | "<=" | ">="):
                hint = f"A string cannot be compared with a number, and {subject} is {given}. {cure}"
            case nodes.Binary("AND" | "OR" | "EOR" as word):
                hint = f'{word} joins conditions, not strings. Write each in full: a$="Y" {word} a$="y".'
            case nodes.Assignment(nodes.Name(variable) | nodes.Element(variable), _, value) if (
                misfit is value
            ):
                rule = "Only a name that ends in $ holds a string." if given == "a string" else cure
                hint = f"{shown(variable)} holds {wanted}, but {subject} is {given}. {rule}"
            case nodes.Command("WHEN"):
                hint = f"This CASE chooses by {wanted}, but {subject} is {given}."
            case nodes.Function(word) | nodes.Command(word) | nodes.Call(word) | nodes.Binary(word):
                hint = f"{word.rstrip('(')} needs {wanted} here, but {subject} is {given}."
            case _:
                hint = f"{wanted.capitalize()} is needed here, but {subject} is {given}."
        return self._about(misfit or within, hint)

    # Places

    @property
    def _line(self) -> bytes:
        return self._text + b"\r"

    def _word_end(self, at: int) -> int:
        return at if self._line[at] in SEPARATORS else at + readings(self._line, at)[0][2]

    def _word(self, at: int) -> str:
        """A string, or a control code, is described and not shown."""
        word = expand_tokens(self._text[at : self._word_end(at)])
        return "a string" if word.startswith('"') else word if word.isprintable() else "a control code"

    def _about(self, node: Any, hint: str) -> Advice:
        """Advice that points at the first word of a node."""
        while isinstance(node, nodes.Group | nodes.Binary):
            node = node.inner if isinstance(node, nodes.Group) else node.left
        if isinstance(node, nodes.Name | nodes.Element | nodes.WholeArray | nodes.Call):
            return Advice(hint, node.at, node.at + name_length(node.name))
        token = self._token_of(node)
        return (
            Advice(hint, token.start, token.end)
            if token
            else Advice(hint, self._start, self._word_end(self._start))
        )

    def _token_of(self, node: Any) -> Token | None:
        """Only names know their offsets. Other nodes are in the same order as their tokens."""
        if not isinstance(node, nodes.Literal | nodes.Decimal | nodes.Function | nodes.Indirect):
            return None
        alike = [
            each for each in nodes_in(self._statement.node) if type(each) is type(node) and each[0] == node[0]
        ]
        tokens = [token for token in self._statement.tokens if token.value == node[0]]
        return next(
            (token for each, token in zip(alike[::-1], tokens[::-1], strict=False) if each is node), None
        )


def _forms_of(node: Any) -> Forms:
    """There are none for a keyword that has a rule of its own."""
    table = keyword_rules.expressions if isinstance(node, nodes.Function) else keyword_rules.statements
    rule: Any = table.get(node.keyword) if isinstance(node, nodes.Function | nodes.Command) else None
    return rule.args[0] if rule else {}


def _given(node: Any) -> int:
    return len(node.arguments) + len(getattr(node, "further", ()))


def _name_of(node: Any) -> str:
    match node:
        case nodes.Name(name) | nodes.Decimal(name) | nodes.Call(name, ()) | nodes.Function(name, ()):
            return name
        case nodes.Element(name) | nodes.Call(name):
            return f"{name.rstrip('(')}(...)"
    return ""


def _count(counts: list[int]) -> str:
    *others, last = counts
    listed = f"{', '.join(map(str, others))} or {last}" if others else str(last or "no")
    return f"{listed} argument{'s' * (counts != [1])}"


def _together(usages: list[str]) -> str:
    """`LEFT$(text)` and `LEFT$(text,count)` make `LEFT$(text[,count])`."""
    short, long = usages[0].removesuffix(")"), usages[-1].removesuffix(")")
    if short != long and long.startswith(short):
        return f"{short}[{long[len(short) :]}]{usages[-1][len(long) :]}"
    return " or ".join(usages)


def _usage(word: str, forms: Forms, count: int) -> str:
    """The keyword with the names of its method's parameters, or "" if they do not tell."""
    form = forms[count]
    function = form.action.function if isinstance(form.action, Operation) else form.action
    names = [name for name in signature(function).parameters if name != "self"][len(form.before) :][:count]
    if len(names) < count or word.endswith((" TO", " TINT")):
        return ""
    return f"{word}{','.join(names)})" if word.endswith("(") else f"{word} {','.join(names)}"
