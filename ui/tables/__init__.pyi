from .columns import choose_columns as choose_columns
