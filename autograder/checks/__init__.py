"""The checks, one module a lab, named as its module in `solutions`."""
