"""The reference solutions, one module a lab. `wordlabs build` copies them into the sources."""
