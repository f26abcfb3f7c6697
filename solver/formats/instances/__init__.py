"""Instance files, read and written."""
