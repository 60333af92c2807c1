"""The calls that concern files, as docs/files.md lists them. They work on `machine.filing`."""
