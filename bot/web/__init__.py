"""The local pages: the practice game, the solver and the labeller."""
