from .columns import choose_columns as choose_columns, offer_predictions as offer_predictions
from .own import IMPORTS as IMPORTS, as_code as as_code, encoded as encoded, mine as mine
