"""The front end for a browser, where Python is Pyodide in a worker. docs/web.md is its manual.

`frontend` is the machine's side, and `page/` the browser's: start at `page/player.js`.
"""
