"""A printable case, built with Manifold. docs/case.md describes it."""
