"""The `bbctool` command, a workbench for size-coders. docs/sizecoding.md is its manual."""
