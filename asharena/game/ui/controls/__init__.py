"""From keys and pointer to intentions: the input layer, bindings and the camera."""
