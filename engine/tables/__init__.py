"""Tables as people save them, turned into numbers to fit."""
