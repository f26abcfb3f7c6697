"""Thin commands. Each imports its work late, so that --help loads no solver."""
