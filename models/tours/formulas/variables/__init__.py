"""The variables that the encodings of tours choose among."""
