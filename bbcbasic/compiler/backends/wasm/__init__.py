"""The native tier: hot blocks as WebAssembly, in the binary format of the core specification, release 3.

`regions` writes the blocks, `translator` the functions that define their operations, and `wasmtime` or
`browser` runs all.
"""
