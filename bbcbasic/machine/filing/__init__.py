"""The filing system: one host folder or one disc image, and nothing outside it. docs/files.md is its manual.

`files.Files` is the way in. It works on a `volume.Volume`, which is a `folder.HostFolder` or one of `discs`.
"""
