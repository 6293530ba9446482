"""Refuses every connection and name look-up but loopback.

The tests put this folder on PYTHONPATH, so that it also holds in every child process.
"""

import ipaddress
import sys


def is_loopback(host):
    host = host.decode() if isinstance(host, bytes) else host
    try:
        return host in (None, "", "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def guard(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if not is_loopback(host):
        raise OSError(f"tests may only reach loopback, not {host}")


sys.addaudithook(guard)
