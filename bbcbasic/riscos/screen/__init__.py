"""The calls that read or set the screen. They work through the interface in docs/vdu.md."""
