"""Keep Streamlit from asking a public service for this machine's outside address.

It would ask when a websocket's Origin is not its Host, so as to trust pages from that address too,
and when it prints its addresses with no screen. It has no setting for that.
"""

from streamlit import net_util


def stay_offline() -> None:
    """None is what Streamlit gets when the service is away. It then trusts one origin fewer."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
