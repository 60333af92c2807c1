"""The devices of one computer: memory, clock, keyboard, mouse, sound and filing system.

>>> from bbcbasic.machine.machine import Machine
>>> from bbcbasic.models import ARCHIMEDES
>>> machine = Machine(ARCHIMEDES, memory=2**16)
>>> machine.oscli("Echo Hello")
>>> machine.vdu.vpos
1

Nothing here imports an operating system or a processor: a `model.Model` names those.
"""
