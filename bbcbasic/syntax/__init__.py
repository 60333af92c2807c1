"""The parser: tokenised bytes in, nodes out. basic.lark is the grammar, and `reader` the way in."""
