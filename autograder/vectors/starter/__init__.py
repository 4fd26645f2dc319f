"""The command that rebuilds the `starter` word vectors; see docs/starter.md."""
