"""One module a use. Wires the layers below, and knows the user's folders and model."""
