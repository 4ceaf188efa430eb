package cli

// A machine often has several addresses, most of them for containers and virtual machines, which no phone can reach.
// The one to offer is that of the default route. Where there is none, the interfaces' names and numbers are a guide.

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"regexp"
	"slices"
)

// A networkAddress is one of this machine's addresses.
type networkAddress struct {
	ip    netip.Addr
	name  string    // its interface's
	flags net.Flags // its interface's
}

// A network tells of the machine's addresses. Tests make their own up.
type network struct {
	addresses    func() []networkAddress
	defaultRoute func(context.Context) netip.Addr
}

var realNetwork = network{addresses: interfaceAddresses, defaultRoute: defaultRouteAddress}

func interfaceAddresses() []networkAddress {
	var found []networkAddress
	interfaces, _ := net.Interfaces() // with none, only this machine is offered
	for _, card := range interfaces {
		addrs, _ := card.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				found = append(found, networkAddress{ip: prefix.Addr(), name: card.Name, flags: card.Flags})
			}
		}
	}
	return found
}

// defaultRouteAddress gives the address from which this machine would reach the internet, or the zero Addr if it would
// not. To connect a UDP socket only consults the routing table: nothing is sent.
func defaultRouteAddress(ctx context.Context) netip.Addr {
	const nowhere = "192.0.2.1:9" // kept for examples, so only the default route leads there
	socket, err := new(net.Dialer).DialContext(ctx, "udp4", nowhere)
	if err != nil {
		return netip.Addr{}
	}
	defer socket.Close()
	local, _ := netip.ParseAddrPort(socket.LocalAddr().String())
	return local.Addr()
}

// forPhones lists the addresses at which a phone might reach the machine, the likeliest first.
func (n network) forPhones(ctx context.Context) []networkAddress {
	usable := slices.DeleteFunc(n.addresses(), func(a networkAddress) bool {
		return a.flags&net.FlagUp == 0 || !a.ip.Is4() || !a.ip.IsGlobalUnicast()
	})
	defaultRoute := n.defaultRoute(ctx)
	slices.SortStableFunc(usable, func(a, b networkAddress) int {
		return cmp.Compare(a.rank(defaultRoute), b.rank(defaultRoute))
	})
	return usable
}

var (
	virtualName = regexp.MustCompile(`(?i)^(docker|br-|veth|virbr|vbox|vmnet|lx[cd]br|podman|cni)|virtualbox|vmware`)
	virtualBox  = netip.MustParsePrefix("192.168.56.0/24") // on Windows its interface is named as any other
	homeNetwork = netip.MustParsePrefix("192.168.0.0/16")
)

// rank is lower for an address that a phone is likelier to reach.
func (a networkAddress) rank(defaultRoute netip.Addr) int {
	isTunnel := a.flags&net.FlagPointToPoint != 0 // a VPN takes the default route, but phones are not on it
	switch {
	case isTunnel:
		return 3
	case a.ip == defaultRoute:
		return 0
	case virtualName.MatchString(a.name) || virtualBox.Contains(a.ip):
		return 4
	case homeNetwork.Contains(a.ip):
		return 1
	}
	return 2
}

// serverAddresses say where a server is.
type serverAddresses struct {
	own    string   // for this machine
	shared string   // for everyone else, or "" if they cannot reach it
	others []string // to try if that one fails, each as HOST:PORT with its interface's name
}

// locate gives the addresses of a server that listens on addr.
func (n network) locate(ctx context.Context, addr net.Addr) serverAddresses {
	host, port, _ := net.SplitHostPort(addr.String())
	ip := net.ParseIP(host)
	local := "http://localhost:" + port
	direct := "http://" + addr.String()
	switch {
	case host == "127.0.0.1":
		return serverAddresses{own: local}
	case ip.IsLoopback():
		return serverAddresses{own: direct}
	case !ip.IsUnspecified():
		return serverAddresses{own: direct, shared: direct}
	}
	at := serverAddresses{own: local, shared: local}
	for i, a := range n.forPhones(ctx) {
		hostPort := net.JoinHostPort(a.ip.String(), port)
		if i == 0 {
			at.shared = "http://" + hostPort
		} else {
			at.others = append(at.others, hostPort+" ("+a.name+")")
		}
	}
	return at
}
