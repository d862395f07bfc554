"""The small edits that undo a typical slip of the pen, the likeliest first."""

import ast
from collections.abc import Iterator
from copy import copy
from itertools import combinations
from typing import Any

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.MatMult, ast.Pow, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitXor: [ast.Pow],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}
COMPARISONS = ast.Lt, ast.Gt, ast.LtE, ast.GtE, ast.Eq, ast.NotEq
CONFUSED = [
    "argmin argmax",
    "argsort sort",
    "min max",
    "minimum maximum",
    "max maximum",
    "min minimum",
    "sum mean prod median",
    "var std",
    "ceil floor round",
    "sin cos",
    "ones zeros eye",
    "log log10 log2",
    "cov corrcoef",
    "hstack vstack column_stack",
    "combinations permutations combinations_with_replacement",
    "any all",
    "solve dot",
]
OPTIONS: list[dict[str, Any]] = [
    *({"axis": axis} for axis in (0, 1, -1)),
    *({"keepdims": True}, {"axis": 1, "keepdims": True}, {"bias": True}, {"rowvar": False}),
    *({"increasing": True}, {"replace": False}, {"dtype": "float"}, {"mode": "constant"}),
]
# e is the expression, and _n the number of rows of the first array argument.
WRAPPINGS = [
    *("-e", "e ** 2", "np.sqrt(e)", "abs(e)", "e.T", "~e", "2 * e", "e / 2", "e / _n", "e * _n"),
    *("e + 1", "e - 1", "e[::-1]", "np.ceil(e)", "e.copy()", "e.astype(float)", "e.ravel()"),
    *("e[:, None]", "np.sum(e)", "np.mean(e)", "np.linalg.inv(e)", "e[0]", "e[1]", "1 - e"),
    *("np.diag(e)", "np.eye(len(e)) * e", "e + e.T - np.diag(np.diag(e))"),
]


def changed(node: Any, **fields: Any) -> Any:
    new = copy(node)
    vars(new).update(fields)
    return new


def swaps(items: list) -> Iterator[list]:
    for i, j in combinations(range(min(len(items), 4)), 2):
        yield [items[j] if k == i else items[i] if k == j else item for k, item in enumerate(items)]


def confusions(word: str) -> list[str]:
    return [w for group in map(str.split, CONFUSED) if word in group for w in group if w != word]


def other_symbols(node: ast.AST, variables: list[str]) -> Iterator[ast.AST]:
    """One operator, number or function for another."""
    match node:
        case ast.BinOp(left, ast.Pow(), ast.UnaryOp(ast.USub())):
            yield wrapped("np.linalg.inv(e)", left)
        case ast.BinOp(op=ast.BitXor()):  # ** binds more tightly than ^, so read the text anew
            yield ast.parse(ast.unparse(node).replace("^", "**"), mode="eval").body
        case ast.BinOp(op=op):
            yield from (changed(node, op=other()) for other in OPERATORS.get(type(op), []))
        case ast.AugAssign(target, op, value):
            yield from (changed(node, op=other()) for other in OPERATORS.get(type(op), []))
            yield ast.Assign([target], ast.BinOp(changed(target, ctx=ast.Load()), op, value))
            yield ast.Assign([target], value)
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            if is_literal(value):  # the best so far starts too low
                yield changed(node, value=wrapped("np.inf", value))
            if ast.unparse(value) != "0":  # += 0 would only be an odd way to delete the line
                yield from (ast.AugAssign(target, op(), value) for op in (ast.Add, ast.Mult))
        case ast.Compare(ops=[op]):
            yield from (changed(node, ops=[o()]) for o in COMPARISONS if not isinstance(op, o))
        case ast.Constant(bool() as flag):
            yield ast.Constant(not flag)
        case ast.Constant() | ast.UnaryOp(ast.USub() | ast.UAdd()) if is_literal(node):
            number = ast.literal_eval(node)
            sign = -1 if number < 0 else 1
            others = dict.fromkeys(
                [number + 1, number - 1, -number, 0, *(sign * v for v in (1, 2, 0.5))]
            )
            yield from (ast.Constant(other) for other in others if other != number)
            yield ast.Name("_n", ast.Load())
        case ast.Attribute(attr=word):
            yield from (changed(node, attr=other) for other in confusions(word))
        case ast.Name(word, ast.Load()):
            yield from (changed(node, id=other) for other in confusions(word))
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            yield ast.Return(value)


def other_orders(node: ast.AST, variables: list[str]) -> Iterator[ast.AST]:
    """Two things the other way round, or a bracket in another place."""
    match node:
        case ast.BinOp(left, op, right):
            if isinstance(left, ast.BinOp):  # a / b * c for a / (b * c)
                yield changed(left, right=changed(node, left=left.right))
            if isinstance(right, ast.BinOp):  # a + b * c for (a + b) * c
                yield changed(right, left=changed(node, right=right.left))
            if isinstance(left, ast.Call) and left.args:  # f(a) ** 2 for f(a ** 2)
                yield changed(left, args=[changed(node, left=left.args[0]), *left.args[1:]])
            if isinstance(op, ast.Sub | ast.Div | ast.MatMult | ast.Pow):
                yield changed(node, left=right, right=left)
        case ast.Call(args=items):
            yield from (changed(node, args=swapped) for swapped in swaps(items))
            if items and isinstance(inner := items[0], ast.BinOp):  # f(a / n) for f(a) / n
                yield changed(inner, left=changed(node, args=[inner.left, *items[1:]]))
            if items and isinstance(inner := items[0], ast.Call) and inner.args:  # f(g(a))
                yield changed(inner, args=[changed(node, args=[inner.args[0], *items[1:]])])
        case ast.Tuple(items, ast.Load()) | ast.List(items, ast.Load()):
            yield from (changed(node, elts=swapped) for swapped in swaps(items))
        case ast.IfExp(_, a, b):
            yield changed(node, body=b, orelse=a)


def other_variables(node: ast.AST, variables: list[str]) -> Iterator[ast.AST]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in variables:
        yield from (changed(node, id=other) for other in variables if other != node.id)


def other_unpackings(node: ast.AST, variables: list[str]) -> Iterator[ast.AST]:
    """This renames every use at once, so it also offsets a slip in a single use."""
    match node:
        case ast.Assign([ast.Tuple(names) as target]):
            yield from (changed(node, targets=[changed(target, elts=s)]) for s in swaps(names))


def surpluses(node: ast.AST, variables: list[str]) -> Iterator[ast.AST]:
    """Something too many."""
    match node:
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.UnaryOp(operand=inner) | ast.Attribute(inner, "T"):
            yield inner
        case ast.Subscript(inner, ast.Slice(ast.Constant(1), ast.BinOp(end)), ast.Load()):
            yield changed(node, slice=ast.Slice(None, end))  # counting from 1
        case ast.Subscript(inner, _, ast.Load()):
            yield inner
        case ast.Call(function, arguments, keywords):
            yield from arguments[:1]
            yield from [function.value] if isinstance(function, ast.Attribute) else []
            for keyword in keywords:
                yield changed(node, keywords=[k for k in keywords if k is not keyword])
        case ast.Break() | ast.Continue() | ast.Assign() | ast.AugAssign() | ast.Expr():
            yield ast.Pass()


def classics(node: ast.AST, variables: list[str]) -> Iterator[ast.AST]:
    """Slips so common that their repair is the true one, even where other edits work too."""
    match node:
        case ast.Assign(value=ast.Name() | ast.Subscript() as value):
            yield changed(node, value=wrapped("e.copy()", value))
        case ast.Call(ast.Name("range") | ast.Attribute(attr="arange"), [*start, stop]):
            yield from (changed(node, args=[*start, wrapped(e, stop)]) for e in ("e + 1", "e - 1"))
        case ast.Compare(left, [ast.Eq()], [ast.Attribute(attr="nan")]):
            yield wrapped("np.isnan(e)", left)


def omissions(node: ast.AST, variables: list[str]) -> Iterator[ast.AST]:
    """Something missing."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        given = {keyword.arg for keyword in node.keywords}
        for options in OPTIONS:
            more = [ast.keyword(name, ast.Constant(value)) for name, value in options.items()]
            yield from (
                [] if given & set(options) else [changed(node, keywords=node.keywords + more)]
            )
    if is_value(node, variables):
        yield from (wrapped(wrapping, node) for wrapping in WRAPPINGS)


def missing_terms(node: ast.AST, variables: list[str]) -> Iterator[ast.AST]:
    """A variable that should have been added, subtracted, multiplied or divided by."""
    if is_value(node, variables) or is_literal(node):
        yield from (wrapped(f"e {sign} _v", node, name) for name in variables for sign in "*/+-")


def is_literal(node: ast.AST) -> bool:
    inner = node.operand if isinstance(node, ast.UnaryOp) else node
    return isinstance(inner, ast.Constant) and type(inner.value) in (int, float)


def is_value(node: ast.AST, variables: list[str]) -> bool:
    known = isinstance(node, ast.Name) and node.id in variables
    computed = isinstance(node, ast.BinOp | ast.Call | ast.Subscript | ast.UnaryOp)
    return (known or computed) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def wrapped(pattern: str, node: ast.AST, variable: str = "") -> ast.AST:
    """The pattern, with this node for its e and this variable for its _v."""

    class Fill(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.AST:
            return {"e": node, "_v": changed(name, id=variable)}.get(name.id, name)

    return Fill().visit(ast.parse(pattern, mode="eval").body)


def single_assignments(statement: ast.stmt) -> list[ast.stmt]:
    """`a = 1` and `b = 2`, for `a, b = 1, 2`."""
    match statement:
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
            return [changed(statement, targets=[n], value=v) for n, v in zip(names, values)]
    return []


def other_indentations(body: list[ast.stmt]) -> Iterator[tuple[ast.stmt, str, list[ast.stmt]]]:
    """A statement that belongs on the other side of a loop's edge, and the body with it there."""
    for i, loop in enumerate(body):
        if isinstance(loop, ast.For | ast.While):
            before, inside, after = body[:i], loop.body, body[i + 1 :]
            if len(inside) > 1:
                shorter = changed(loop, body=inside[:-1]), changed(loop, body=inside[1:])
                yield inside[-1], "after", [*before, shorter[0], inside[-1], *after]
                yield inside[0], "before", [*before, inside[0], shorter[1], *after]
            for count in range(1, min(i, 3) + 1):
                longer = changed(loop, body=[*before[-count:], *inside])
                yield before[-count], "inside", [*before[:-count], longer, *after]
            for start in (part for statement in before for part in single_assignments(statement)):
                yield start, "inside", [*before, changed(loop, body=[start, *inside]), *after]
            if after:
                yield (
                    after[0],
                    "inside",
                    [*before, changed(loop, body=[*inside, after[0]]), *after[1:]],
                )


KINDS = [
    other_indentations,
    classics,
    other_symbols,
    other_orders,
    surpluses,
    other_variables,
    other_unpackings,
    omissions,
    missing_terms,
]
