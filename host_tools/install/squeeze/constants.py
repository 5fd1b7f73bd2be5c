"""Puts the values of constants where they are used, which spares a name, a table entry and a look-up."""

import ast
import contextlib
from typing import Any

from .program import Module, Program

# Larger numbers and longer strings are objects on the heap, which each use would copy.
_SMALL_INT = 1 << 30
_INTERNED_BYTES = 10
_PURE = {"len": len, "range": range, "ord": ord}
_PLAIN = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.Call, ast.Name)


def fold(program: Program) -> None:
    values: dict[str, Any] = {}
    known = -1
    while known < len(values):
        known = len(values)
        for module in program:
            _collect(module, values)
    for module in program:
        _Fold(module, values).visit(module.tree)
        module.survey()


def _collect(module: Module, values: dict[str, Any]) -> None:
    """Names at the top that are given a value once, by import or from other constants."""
    found = {}
    for statement in module.tree.body:
        if isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                if module.origins[alias] in values:
                    found[alias.asname or alias.name] = values[module.origins[alias]]
        elif isinstance(statement, ast.Assign) and len(statement.targets) == 1:
            target = statement.targets[0]
            with contextlib.suppress(LookupError):
                value = _evaluate(module, statement.value, values)
                if isinstance(target, ast.Name):
                    found[target.id] = value
                elif isinstance(target, ast.Tuple):
                    found |= dict(zip(map(ast.unparse, target.elts), value, strict=True))
    for name, value in found.items():
        if len(module.top.bound.get(name, ())) == 1:
            values[f"{module.name}.{name}"] = value


def _evaluate(module: Module, expression: ast.expr, values: dict[str, Any]) -> Any:
    """Raises LookupError unless the expression is made of constants alone."""
    scope = {}
    for node in ast.walk(expression):
        if isinstance(node, ast.expr) and not isinstance(node, _PLAIN):
            raise LookupError
        if isinstance(node, ast.Name):
            scope[node.id] = values[module.origin(node)] if module.owner(node) else _PURE[node.id]
    return eval(ast.unparse(expression), {"__builtins__": {}}, scope)


class _Fold(ast.NodeTransformer):
    def __init__(self, module: Module, values: dict[str, Any]) -> None:
        self._module = module
        self._values = values

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        value = self._values.get(self._module.origin(node))
        if isinstance(node.ctx, ast.Load):
            if isinstance(value, int) and -_SMALL_INT < value < 0:
                return ast.UnaryOp(ast.USub(), ast.Constant(-value))
            if isinstance(value, int) and 0 <= value < _SMALL_INT:
                return ast.Constant(value)
            if isinstance(value, str) and len(value.encode()) <= _INTERNED_BYTES:
                return ast.Constant(value)
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return self.visit_Name(node)
