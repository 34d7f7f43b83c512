"""The scripts, stylesheets and fonts that the server sends, in one folder."""

from hashlib import blake2b

from classroom.files import PLOTLY, PLOTLY_BUILDS, ROOT, STAGE, files_in

OURS = STAGE | files_in(ROOT / "ui" / "static")
# The address changes whenever a file does, so browsers may keep them for ever.
_SHIPPED = [*OURS.values(), PLOTLY_BUILDS["plotly.js"]]
_CONTENT = b"".join(path.read_bytes() for path in _SHIPPED) + PLOTLY.version.encode()
FOLDER = f"live/{blake2b(_CONTENT, digest_size=6).hexdigest()}"
FILES = OURS | PLOTLY_BUILDS
