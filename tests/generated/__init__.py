"""An endless supply of word searches, drawn by Chromium, whose truth is known because we dealt them."""
