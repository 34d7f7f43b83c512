"""What turns the playgrounds into a class."""
