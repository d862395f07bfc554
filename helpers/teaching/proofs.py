"""Let sympy check the steps of a proof."""

from collections.abc import Mapping
from typing import Any

import sympy

from .text import say


def holds(left: Any, right: Any, given: Mapping[Any, Any] | None = None) -> bool:
    """Whether sympy reduces left − right to zero, using only the substitutions in `given`.

    True is a proof of the identity. False means only that sympy found none.
    """
    difference = sympy.expand((left - right).doit())
    for _ in range(4 if given else 0):  # one substitution can make room for the next
        difference = sympy.expand(difference.subs(given).doit())
    if isinstance(difference, sympy.MatrixBase):
        return all(sympy.simplify(entry) == 0 for entry in difference.values())
    if isinstance(difference, sympy.MatrixExpr):
        return isinstance(difference.doit(), sympy.ZeroMatrix)
    return bool(sympy.simplify(difference) == 0)


def verify(claim: str, left: Any, right: Any, given: Mapping[Any, Any] | None = None) -> None:
    """Confirm `claim` in a line of output if left equals right, and raise if it does not."""
    if not holds(left, right, given):
        raise AssertionError(f"sympy could not confirm: {claim}")
    say(f"✓ sympy confirms {claim}")
