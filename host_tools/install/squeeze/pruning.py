"""Removes the imports, constants, functions and methods that nothing on the Pico uses."""

import ast

from .names import is_released
from .program import Module, Program, Scope, bound_by, sift


def prune(program: Program, fixed: set[str]) -> None:
    while True:
        attributes, imported = set(), set()
        for module in program:
            imported |= set(module.origins.values())
            for node in module.nodes:
                if isinstance(node, ast.Attribute):
                    attributes.add(node.attr)
        if not sum(_prune(module, attributes, imported, fixed) for module in program):
            return


def _prune(module: Module, attributes: set[str], imported: set[str], fixed: set[str]) -> int:
    read = {
        (module.owner(node), node.id)
        for node in module.nodes
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store)
    }
    removed = 0

    def is_used(scope: Scope, name: str) -> bool:
        return (
            (scope, name) in read
            or len(scope.bound.get(name, ())) != 1
            or (scope is module.top and f"{module.name}.{name}" in imported)
        )

    def is_needed(scope: Scope, name: str, constant: bool = False) -> bool:
        if is_used(scope, name) or name in attributes or is_released(module, name):
            return True
        # A name that is fixed may be asked for by a string, but nobody asks so for a constant.
        return name.startswith("__") or (name in fixed and not constant)

    def keep(statement: ast.stmt) -> bool:
        nonlocal removed
        scope, needed = module.nodes.get(statement, module.top), True
        if isinstance(statement, ast.Import | ast.ImportFrom):
            # Only a package hands on what it imports.
            test = is_needed if module.is_package and scope is module.top else is_used
            names = [alias for alias in statement.names if test(scope, bound_by(alias))]
            removed += len(statement.names) - len(names)
            statement.names = names
            return bool(names)
        if isinstance(scope.node, ast.Module | ast.ClassDef):
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                needed = is_needed(scope, statement.name)
            elif isinstance(statement, ast.Assign) and scope is module.top and _is_plain(statement):
                targets = [n for t in statement.targets for n in ast.walk(t)]
                names_set = [node.id for node in targets if isinstance(node, ast.Name)]
                needed = any(is_needed(scope, name, name.isupper()) for name in names_set)
        removed += not needed
        return needed

    sift(module.tree, keep)
    if removed:
        module.survey()
    return removed


def _is_plain(assignment: ast.Assign) -> bool:
    """Whether it does nothing but give names their values."""
    for node in ast.walk(assignment):
        if isinstance(node, ast.Call) and ast.unparse(node.func) not in ("range", "len"):
            return False
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            return False
    return True
