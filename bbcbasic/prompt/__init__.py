"""The > prompt: typed lines, the commands and the line editor. docs/prompt.md is its manual."""
