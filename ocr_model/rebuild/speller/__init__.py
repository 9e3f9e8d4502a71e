"""How the shipped speller is made."""
