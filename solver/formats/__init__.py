"""Reading what users wrote, and writing files whole."""
