"""Every surface that has a `name`, in the order in which its class is written."""

from . import data_losses, formula, surfaces

SURFACES: dict[str, type[surfaces.Surface]] = {
    kind.name: kind
    for module in (surfaces, data_losses, formula)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, surfaces.Surface) and "name" in vars(kind)
}
