"""Our results beside reference values. Each row is a test, and a line of docs/references.md."""
