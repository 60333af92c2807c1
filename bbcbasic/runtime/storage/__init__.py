"""Where values are kept: cells, variables, strings and arrays, and the machine's own memory."""
