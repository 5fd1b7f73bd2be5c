"""The firmware's modules as syntax trees, and what each name in them refers to."""

import ast
import dataclasses
from collections.abc import Callable, Iterator

Function = ast.FunctionDef | ast.Lambda
_BLOCKS = ("body", "orelse", "finalbody")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclasses.dataclass(eq=False)
class Scope:
    """`bound` has, for each name, the nodes that give it a value."""

    node: ast.AST
    parent: "Scope | None"
    bound: dict[str, list[ast.AST]] = dataclasses.field(default_factory=dict)
    declared: dict[str, ast.AST] = dataclasses.field(default_factory=dict)

    def owner(self, name: str) -> "Scope | None":
        """The scope whose variable this name is here; None for a built-in."""
        scope: Scope | None = self
        while scope:
            if isinstance(scope.declared.get(name), ast.Global):
                while scope.parent:
                    scope = scope.parent
                return scope
            visible = scope is self or not isinstance(scope.node, ast.ClassDef)
            if visible and name in scope.bound and name not in scope.declared:
                return scope
            scope = scope.parent
        return None


class Module:
    """`nodes` has every node with the scope in which it stands, as of the last `survey`."""

    def __init__(self, path: str, tree: ast.Module) -> None:
        self.path = path
        self.tree = tree
        self.is_package = path.endswith("/__init__.py")
        self.name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for node in statements(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                above = path.split("/")[: -node.level]
                node.module = ".".join(above + [node.module] if node.module else above)
                node.level = 0
        self.survey()

    def survey(self) -> None:
        self.top = Scope(self.tree, None)
        self.scopes = [self.top]
        self.nodes: dict[ast.AST, Scope] = {}
        self.origins: dict[ast.AST, str] = {}
        self._enter(self.tree.body, self.top)
        for scope in self.scopes:
            for name in scope.declared:
                if owner := scope.owner(name):
                    owner.bound.setdefault(name, []).extend(scope.bound.pop(name, []))

    def owner(self, node: ast.Name) -> Scope | None:
        return self.nodes[node].owner(node.id)

    def origin(self, node: ast.AST) -> str:
        """The dotted name of what a name or a chain of attributes stands for, if that is certain."""
        if isinstance(node, ast.Attribute):
            base = self.origin(node.value)
            return base and f"{base}.{node.attr}"
        if not isinstance(node, ast.Name) or not (scope := self.owner(node)):
            return ""
        own = f"{self.name}.{node.id}" if scope is self.top else ""
        found = {self.origins.get(binder, own) for binder in scope.bound[node.id]}
        return found.pop() if len(found) == 1 else ""

    def _enter(self, nodes: list[ast.stmt] | list[ast.AST], scope: Scope) -> None:
        for node in nodes:
            self.nodes[node] = scope
            self._bind(node, scope)
            outer, inner = _parts(node)
            self._enter(outer, scope)
            if inner:
                self.scopes.append(Scope(node, scope))
                self._enter(inner, self.scopes[-1])

    def _bind(self, node: ast.AST, scope: Scope) -> None:
        name = None
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            name = node.id
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler):
            name = node.name
        elif isinstance(node, ast.arg):
            name = node.arg
        elif isinstance(node, ast.alias):
            name = bound_by(node)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            scope.declared |= dict.fromkeys(node.names, node)
        elif isinstance(node, ast.ImportFrom):
            self.origins |= {alias: f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Import):
            self.origins |= {a: a.name if a.asname else bound_by(a) for a in node.names}
        if name:
            scope.bound.setdefault(name, []).append(node)


class Program:
    def __init__(self, trees: dict[str, ast.Module]) -> None:
        modules = [Module(path, tree) for path, tree in sorted(trees.items())]
        self.modules = {module.name: module for module in modules}

    def __iter__(self) -> Iterator[Module]:
        return iter(self.modules.values())

    def imported_by(self, node: ast.AST) -> list[str]:
        """The program's modules that an import statement loads, packages first."""
        names = []
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        return [each for name in names for each in lineage(name) if each in self.modules]


def lineage(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[:end]) for end in range(1, len(parts) + 1)]


def bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.split(".")[0]


def parameters(function: Function) -> list[ast.arg]:
    given = function.args
    rest = [given.vararg, *given.kwonlyargs, given.kwarg]
    return given.posonlyargs + given.args + [each for each in rest if each]


def sift(tree: ast.AST, keep: Callable[[ast.stmt], bool]) -> None:
    """Remove statements at any depth, leaving `pass` where a block would be empty."""
    for node in statements(tree):
        for field in _BLOCKS:
            if block := getattr(node, field, None):
                kept = [statement for statement in block if keep(statement)]
                if not kept and field != "orelse" and not isinstance(node, ast.Module):
                    kept = [ast.copy_location(ast.Pass(), block[0])]
                setattr(node, field, kept)


def statements(tree: ast.AST) -> Iterator[ast.AST]:
    """The tree, and all statements and handlers within it, outermost first."""
    nodes = [tree]
    for node in nodes:
        yield node
        for field in (*_BLOCKS, "handlers"):
            nodes += getattr(node, field, ())


def _parts(node: ast.AST) -> tuple[list[ast.AST], list[ast.AST]]:
    """A node's children: those in the scope around it, and those in a scope of its own."""
    if isinstance(node, Function):
        defaults = [each for each in node.args.defaults + node.args.kw_defaults if each]
        if isinstance(node, ast.Lambda):
            return [*defaults], [*parameters(node), node.body]
        return [*defaults, *node.decorator_list], [*parameters(node), *node.body]
    if isinstance(node, ast.ClassDef):
        return [*node.bases, *node.decorator_list], [*node.body]
    if isinstance(node, _COMPREHENSIONS):
        first = node.generators[0]
        rest = [child for child in ast.iter_child_nodes(node) if child is not first]
        return [first.iter], [first.target, *first.ifs, *rest]
    return [c for c in ast.iter_child_nodes(node) if not isinstance(c, ast.expr_context)], []
