"""Writes docs/references.md."""

import sys

from tests.references.page import GROUPS, INTRODUCTION, PATH, section

parts, missed = [INTRODUCTION], 0
for group in GROUPS:
    rows = list(group())
    missed += sum(not row.agrees for row in rows)
    parts.append(section(group, rows))
    print(parts[-1], flush=True)
PATH.write_text("\n".join(parts), encoding="utf-8", newline="\n")
sys.exit(f"{missed} rows missed their reference." if missed else 0)
