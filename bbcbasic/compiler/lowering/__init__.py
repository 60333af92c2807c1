"""Lowering: from a statement's nodes to blocks of operations. `statements.lower` is the way in.

Each module has rules for some kinds of node, and each rule is handed a `builder.Builder`, as `b`.
"""
