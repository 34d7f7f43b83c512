"""Live classes: a wall, students' phones and a presenter's view, around one stored class."""
