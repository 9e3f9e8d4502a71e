"""wordbot reads the letter puzzle on the screen and plays it with the mouse."""
