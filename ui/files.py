"""The scripts, stylesheets and fonts that the server sends, in one folder."""

from hashlib import blake2b

from classroom.files import PLOTLY, PLOTLY_JS, ROOT, STAGE, files_in

OURS = STAGE | files_in(ROOT / "ui" / "static")
# The address changes whenever a file does, so browsers may keep them for ever.
_CONTENT = b"".join(path.read_bytes() for path in OURS.values()) + PLOTLY.version.encode()
FOLDER = f"live/{blake2b(_CONTENT, digest_size=6).hexdigest()}"
FILES = OURS | {"plotly.js": PLOTLY_JS}
