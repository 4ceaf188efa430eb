package cli

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"testing"

	"github.com/rollbook/rollbook/internal/store"
)

func card(name, ip string, flags net.Flags) networkAddress {
	return networkAddress{ip: netip.MustParseAddr(ip), name: name, flags: flags}
}

func TestTheAddressForPhonesIsTheDefaultRoutesAndTheOthersAreListed(t *testing.T) {
	var (
		loopback = card("lo", "127.0.0.1", net.FlagUp|net.FlagLoopback)
		wifi     = card("wlan0", "10.0.0.7", net.FlagUp)
		wifi6    = card("wlan0", "2001:db8::7", net.FlagUp)
		cable    = card("eth0", "192.168.1.7", net.FlagUp)
		hotspot  = card("en0", "172.20.10.2", net.FlagUp)
		down     = card("eth1", "192.168.2.7", 0)
		docker   = card("br-1a2b", "192.168.16.1", net.FlagUp)
		vbox     = card("Ethernet 2", "192.168.56.1", net.FlagUp)
		vpn      = card("tun0", "10.8.0.2", net.FlagUp|net.FlagPointToPoint)
	)
	for _, test := range []struct {
		name         string
		cards        []networkAddress
		defaultRoute networkAddress
		shared       string
		others       []string
	}{
		{"virtual ones", []networkAddress{loopback, docker, wifi, wifi6, vbox, down}, wifi,
			"http://10.0.0.7:80", []string{"192.168.16.1:80 (br-1a2b)", "192.168.56.1:80 (Ethernet 2)"}},
		{"two real ones", []networkAddress{cable, hotspot}, hotspot,
			"http://172.20.10.2:80", []string{"192.168.1.7:80 (eth0)"}},
		{"no internet", []networkAddress{vbox, docker, wifi}, networkAddress{},
			"http://10.0.0.7:80", []string{"192.168.56.1:80 (Ethernet 2)", "192.168.16.1:80 (br-1a2b)"}},
		{"a VPN", []networkAddress{vpn, cable}, vpn, "http://192.168.1.7:80", []string{"10.8.0.2:80 (tun0)"}},
		{"no network", []networkAddress{loopback}, networkAddress{}, "http://localhost:80", nil},
	} {
		madeUp := network{
			addresses:    func() []networkAddress { return test.cards },
			defaultRoute: func(context.Context) netip.Addr { return test.defaultRoute.ip },
		}
		at := madeUp.locate(t.Context(), &net.TCPAddr{IP: net.IPv6unspecified, Port: 80})
		if at.own != "http://localhost:80" || at.shared != test.shared || !slices.Equal(at.others, test.others) {
			t.Errorf("with %s: got %+v, want %s and %q", test.name, at, test.shared, test.others)
		}
	}
}

func TestARunningServerServesOnlyForFlagsThatItMeets(t *testing.T) {
	private := store.ServerInfo{Listening: "127.0.0.1:7420"}
	shared := store.ServerInfo{Listening: "[::]:7420", Shared: "http://10.0.0.7:7420"}
	for _, test := range []struct {
		flags   listening
		running store.ServerInfo
		unmet   string
	}{
		{listening{}, shared, ""},
		{listening{lan: true}, shared, ""},
		{listening{lan: true}, private, "--lan"},
		{listening{addr: "127.0.0.1:7420"}, private, ""},
		{listening{addr: "127.0.0.1:8000"}, private, "--addr 127.0.0.1:8000"},
		{listening{publicURL: "https://games.example.org"}, shared, "--public-url https://games.example.org"},
	} {
		if got := test.flags.unmetFlag(test.running); got != test.unmet {
			t.Errorf("%+v at %+v: got %q, want %q", test.flags, test.running, got, test.unmet)
		}
	}
}
