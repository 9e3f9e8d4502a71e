"""What the game shows of a move: its counter, its list and the marks on its grid."""
