"""The calls that concern neither files nor the screen, by subject. `utilities` is a short example."""
