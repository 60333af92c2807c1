"""PLOT and VDU 5: which pixels each shape covers. Cost follows what is visible, not the size."""
