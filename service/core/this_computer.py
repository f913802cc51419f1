"""What the operating system knows of this computer's networks and drives. Nothing is sent anywhere."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import psutil

# Adapters that lead to a virtual machine, a container or a tunnel, and so not to a phone.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|vmnet|vboxnet|u?tun|tap|wg|zt)|virtual|vmware|vpn|tailscale|wireguard|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|^en0$", re.IGNORECASE)
_STICKS = ("/media/", "/run/media/", "/Volumes/")


def network_addresses() -> list[str]:
    """Those that a phone may be able to reach, the likeliest first."""
    found = []
    with suppress(OSError):  # a sandbox may hide them
        running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
        found = [
            (name, IPv4Address(one.address))
            for name, addresses in psutil.net_if_addrs().items()
            if name in running and not _VIRTUAL.search(name)
            for one in addresses
            if one.family == socket.AF_INET
        ]
    found.sort(key=lambda one: (not one[1].is_private, not _WIRELESS.search(one[0])))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def memory_sticks() -> list[Path]:
    return [
        Path(drive.mountpoint)
        for drive in psutil.disk_partitions()
        if "rw" in (options := drive.opts.split(","))
        and ("removable" in options or drive.mountpoint.startswith(_STICKS))
    ]
