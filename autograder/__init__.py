"""The instructor's tool and the hidden checks. Nothing here reaches a student."""
