"""The `kgp` command: a thin skin over the library."""
