"""The independent checker. It knows the rules of the game and shares no code with a model."""
