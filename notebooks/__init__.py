"""The chapters of the course. `rlbyhand start` copies them to a working folder."""
