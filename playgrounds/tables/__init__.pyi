from .columns import (
    encoded as encoded,
    is_loaded as is_loaded,
    predictions_button as predictions_button,
)
