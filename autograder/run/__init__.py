"""Running untrusted code: forked from a warm process, confined and limited."""
