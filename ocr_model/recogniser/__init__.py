"""The line recogniser: a small convolutional network, trained with CTC, that reads a line of Latin text."""
