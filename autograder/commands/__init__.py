"""The commands. Each imports its machinery when called, so that `--help` is quick."""
