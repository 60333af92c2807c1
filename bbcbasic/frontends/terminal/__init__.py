"""--terminal, which draws the screen with ECMA-48 escape sequences. Start at `frontend`.

Output goes through `layout` and `painter`; input through `decoding` and `keys`.
"""
