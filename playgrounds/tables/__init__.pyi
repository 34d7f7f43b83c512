from .columns import (
    IMPORTS as IMPORTS,
    Encoded as Encoded,
    as_code as as_code,
    encoded as encoded,
    is_loaded as is_loaded,
    predictions_button as predictions_button,
)
