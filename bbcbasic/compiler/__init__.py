"""Turns a statement's nodes into operations (`lowering`, `ir`), and runs those (`backends`)."""
