"""Times the package, and writes docs/speed.md. Nothing here is a test."""
