"""The public verbs about one instance."""
