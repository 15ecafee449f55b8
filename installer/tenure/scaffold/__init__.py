"""Moving in, upgrading and moving out. The only part that imports copier."""
