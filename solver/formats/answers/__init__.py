"""Anyone's route, in the forms that people write it in."""
