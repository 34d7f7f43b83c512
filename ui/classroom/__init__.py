"""What every page offers a class: sharing, help, and things to take home."""
