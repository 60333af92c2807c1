"""What an editor asks about a listing. Only `server`, which is the language server, imports pygls.

Lines and columns count from 1, and a column is one character.
"""
