"""Keep Streamlit from asking a public service for this machine's outside address.

It would ask when a websocket's Origin is not its Host, so as to trust pages from that address too,
and when it prints its addresses with no screen. It has no setting for that.
"""

from streamlit import config, net_util
from streamlit.web import bootstrap


def stay_offline() -> None:
    """None is what Streamlit gets when the service is away. It then trusts one origin fewer."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def print_addresses() -> None:
    """Streamlit would before it reads app.py, so .streamlit/config.toml holds that back."""
    config.set_option("logger.hideWelcomeMessage", False)
    bootstrap._print_url(is_running_hello=False)
