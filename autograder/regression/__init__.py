"""nbval: sources against their stored outputs, and a second opinion on a submission."""
