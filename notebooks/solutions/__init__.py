"""Solutions to the exercises, one file a chapter."""
