"""A module of tight loops in the form that MicroPython's viper compiler takes."""

import ast

from .program import parameters

_VIPER_TYPES = {"int": "int", "bytes": "ptr8", "bytearray": "ptr8"}


def viper(source: str, squeezed: str) -> str:
    """The squeezed module, with each function marked and given the types that it has in the source."""
    typed = {n.lineno: n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)}
    tree = ast.parse(squeezed)
    for function in tree.body:
        if isinstance(function, ast.FunctionDef):
            original = typed[function.lineno]
            function.decorator_list = [ast.Name("micropython.viper")]
            function.returns = _viper_type(original.returns)
            for short, long in zip(parameters(function), parameters(original), strict=True):
                short.annotation = _viper_type(long.annotation)
    return ast.unparse(tree)


def _viper_type(annotation: ast.expr | None) -> ast.Name:
    return ast.Name(_VIPER_TYPES[getattr(annotation, "id", "")])
