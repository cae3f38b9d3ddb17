import pytest
from ifaddr import IP, Adapter

from stakehouse.cli.server.network import network_address


@pytest.mark.parametrize(
    ("adapters", "found"),
    [
        ("lo 127.0.0.1/8, docker0 172.17.0.1/16, tun0 10.8.0.2/24, wlan0 192.168.1.20/24", "192.168.1.20"),
        ("virbr0 192.168.122.1/24, eth0 10.0.0.5/24", "10.0.0.5"),
        ("en0 172.20.10.2/28", "172.20.10.2"),  # A phone's hotspot.
        ("lo 127.0.0.1/8, eth0 172.18.0.3/16", "None"),  # Inside a container.
        ("eth0 169.254.3.4/16", "None"),
    ],
)
def test_the_address_for_phones_is_the_one_on_the_real_network(adapters, found):
    def adapter(written):
        name, address = written.split()
        ip, prefix = address.split("/")
        return Adapter(name, name, [IP(ip, int(prefix), name), IP(("fe80::1", 0, 1), 64, name)])

    assert str(network_address(map(adapter, adapters.split(", ")))) == found
