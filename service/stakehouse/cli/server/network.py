"""The address at which phones on the same network find this machine."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr

# Docker, Podman and WSL carve large networks out of these, which no phone is on.
VIRTUAL = (IPv4Network("172.16.0.0/12"), IPv4Network("10.88.0.0/16"))
SMALLEST_VIRTUAL = 20  # As a prefix length.
VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "tun", "utun", "vbox", "virbr", "vmnet", "wg")
HOME = IPv4Network("192.168.0.0/16")


def network_address(adapters: Iterable[ifaddr.Adapter]) -> IPv4Address | None:
    found = [
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in adapters
        if not adapter.name.startswith(VIRTUAL_ADAPTERS)
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [interface.ip for interface in found if _reachable(interface)]
    return min(usable, key=lambda address: (address not in HOME, not address.is_private), default=None)


def _reachable(interface: IPv4Interface) -> bool:
    large = interface.network.prefixlen <= SMALLEST_VIRTUAL
    virtual = large and any(interface.ip in network for network in VIRTUAL)
    return not (virtual or interface.ip.is_loopback or interface.ip.is_link_local)
