"""Causes that the call itself shows: it crashed, hung, returned nothing or changed its input."""

import re
import traceback
from collections.abc import Iterator

from ..exercise import Cause
from ..watchdog import Stopped
from .evidence import Evidence

ENDLESS = Cause("it never returns", "The input is tiny, so look for a loop that never ends.")
# What Python's and numpy's messages mean. Each pattern is searched in "TypeName: message".
MEANINGS = {
    r"(NameError|UnboundLocalError).*?'(?P<it>\w+)'": Cause(
        "{it} is not defined", "Is it misspelt, not imported, or set only later or in one branch?"
    ),
    r"AttributeError: (?P<it>.*? has no attribute '\w+')": Cause(
        "{it}", "Check the spelling, and whether that value has the type that you think."
    ),
    r"RecursionError": Cause(
        "the recursion never ends", "Does every call get a smaller problem, and reach a base case?"
    ),
    r"LinAlgError: Singular": Cause(
        "a singular matrix is solved with or inverted",
        "Its rows are not independent. Is a point repeated, a term missing, or a product reversed?",
    ),
    r"broadcast|mismatch in its core|not aligned|Incompatible dim|must match exactly"
    r"|same number of dimensions": Cause(
        "the shapes do not fit in `{line}`", "Print the shape of each array in that line."
    ),
    r"IndexError.*(out of bounds|out of range)": Cause(
        "an index runs past the end in `{line}`", "Indices run from 0 to the length minus 1."
    ),
    r"truth value of an array": Cause(
        "a whole array is used as one condition in `{line}`",
        "if, and, or, min and max want single values. Use np.where, &, | or np.maximum.",
    ),
    r"cannot be interpreted as an integer|must be of integer|only integers|must be integers": Cause(
        "a whole number is needed in `{line}`", "/ always gives a float. Use // or astype(int)."
    ),
    r"can be converted to Python scalars": Cause(
        "a function for single numbers gets an array in `{line}`", "Use np.exp for math.exp, etc."
    ),
    r"must be (a )?(2|two)-dim|too many indices|out of bounds for array of dim|0-d array": Cause(
        "an array has too few dimensions in `{line}`", "Print its shape. x[:, None] is a column."
    ),
    r"not subscriptable|not callable|not iterable|unsupported operand|has no len": Cause(
        "a value is of the wrong type in `{line}`", "Print the type of each name in that line."
    ),
    r"values to unpack": Cause(
        "the number of names does not fit the values in `{line}`", "Print the right-hand side."
    ),
}


def own_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The last line of the student's own code that the error passed through."""
    steps = list(traceback.walk_tb(error.__traceback__))
    outside = [f for f, _ in steps if not str(f.f_globals.get("__name__")).startswith("helpers.")]
    own = [step for step in steps if outside and step[0].f_globals is outside[0].f_globals]
    return traceback.StackSummary.extract(iter(own[-1:]))[0] if own else None


def stops(evidence: Evidence) -> Iterator[Cause]:
    if isinstance(evidence.calls[-1].got.error, Stopped):
        yield ENDLESS


def plain_faults(evidence: Evidence) -> Iterator[Cause]:
    """Faults that need no experiment."""
    if name := next((call.got.changed for call in evidence.calls if call.got.changed), None):
        hint = "x = y makes no copy, so x -= … or x[i] = … then changes both. Use y.copy()."
        yield Cause(f"it changes its argument {name}", hint)
    elif all(call.got.value is None and not call.got.error for call in evidence.calls):
        yield Cause("nothing is returned", "A function without a return statement gives None.")
    elif all(isinstance(call.got.value, str) and call.got.array is None for call in evidence.calls):
        yield Cause("text is returned", "Return the number itself, and format it where you print.")


def error_meanings(evidence: Evidence) -> Iterator[Cause]:
    if error := evidence.wrong[0].got.error:
        frame = own_frame(error)
        for pattern, (name, hint, _) in MEANINGS.items():
            if found := re.search(pattern, f"{type(error).__name__}: {error}"):
                line = frame and frame.line or "one line"
                yield Cause(name.format(line=line, **found.groupdict()), hint)
