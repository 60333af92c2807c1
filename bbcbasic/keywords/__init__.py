"""The keywords that only evaluate their arguments and then act. Each is one method:

    @command("ORIGIN")
    def origin(self, x: int, y: int) -> None: ...

Its annotations say how the arguments are converted. Compiled code assumes that it may do anything: raise an
error, change the program or read Escape. Keywords that steer control are in compiler/lowering.
"""
