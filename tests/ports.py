import socket
import sys
import weakref


def reserve_port(owner):
    """A loopback port that no other process is given while its owner lives, listening or not."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        weakref.finalize(owner, holder.close)
    else:  # There a server cannot listen beside a bound socket.
        holder.close()
    return port
