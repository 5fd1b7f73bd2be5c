"""Runs a built folder's main.py as a Pico would, with stdin and stdout as its USB line.

A file named `stop` ends it. It then prints what stayed loaded, the deepest imports and the interned strings.
"""

import builtins
import json
import os
import sys

import micropython
import stand_ins
import vfs

stand_ins.I2C.broken = "broken-i2c" in sys.argv
vfs.umount("/")
vfs.mount(vfs.VfsPosix(sys.argv[1]), "/")
os.chdir("/")
sys.path[:] = [""]

nested = []
deepest = []
plain_import = builtins.__import__


def counted_import(name, *rest):
    """Counts only the imports that load a module."""
    global deepest
    if name in stand_ins.MODULES:
        return stand_ins.MODULES[name]
    before = len(sys.modules)
    nested.append(name)
    try:
        return plain_import(name, *rest)
    finally:
        if len(sys.modules) > before and len(nested) > len(deepest):
            deepest = nested[:]
        nested.pop()


builtins.__import__ = counted_import
with open("main.py") as file:
    exec(file.read(), {"__name__": "__main__"})
files = [getattr(module, "__file__", "") for module in sys.modules.values()]
print("\n" + json.dumps({"files": files, "deepest": deepest, "seen": stand_ins.seen}))
micropython.qstr_info()
