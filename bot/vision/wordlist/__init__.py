"""Find the word list in a picture, read it, and match it to the grid."""

from bot.vision.wordlist.first_look import FirstLook
from bot.vision.wordlist.reader import SeenList, locate, read_list

__all__ = ["FirstLook", "SeenList", "locate", "read_list"]
