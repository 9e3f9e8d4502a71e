"""Put the views of a page or a list that scrolls together into one puzzle."""
