"""Why a statement fails, and the cure: the rules that the checker and the hints at run time share.

`trial` compiles a statement without running it, `explaining` puts its failure into words, and `spelling`
finds the name that was meant. `running` applies them to an error that has happened.
"""
