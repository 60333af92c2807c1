"""OS_SpriteOp and its kin. They find sprites in memory and in files; `vdu.sprites` does the rest."""
