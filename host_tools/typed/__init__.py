"""From lines as people type them to the strict notation. The device reads only the latter."""
