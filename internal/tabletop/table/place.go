package table

import "context"

// A Place is a seat at a table, proved by its token. All that a person sees and does goes through it.
type Place struct {
	Table *Table
	No    int // the seat's

	tokenHash string
}

// Seat gives the place's seat, or the zero Seat if it has been removed.
func (p Place) Seat() Seat {
	seat, _ := findSeat(p.Table.current.Load().record.Seats, p.No)
	return seat
}

// Removed reports if the seat has been removed, the table deleted, or the place's token signed out.
func (p Place) Removed() bool {
	_, signedOut := p.Table.signedOut.Load(p.tokenHash)
	return signedOut || p.Seat().No == 0
}

// RefereeOnly refuses any seat but the referee's, for a caller that has work to do before it asks for anything.
func (p Place) RefereeOnly() error { return p.refereeOnly() }

func (p Place) refereeOnly() error {
	if p.Removed() {
		return errNoSeat
	}
	if p.No != RefereeSeat {
		return forbidden("only the %s can do that", p.Table.game.Referee)
	}
	return nil
}

// Do carries out a command, and gives its entry's number once that is on disk.
func (p Place) Do(ctx context.Context, r Request) (int, error) {
	return p.Table.takeStep(ctx, p.No, r, func(s *step) error {
		if p.Removed() { // while its request was on the way
			return errNoSeat
		}
		command, err := p.Table.game.command(r.Type)
		if err != nil {
			return err
		}
		if command.RefereeOnly {
			if err := p.refereeOnly(); err != nil {
				return err
			}
		}
		if command.Common {
			return runCommand(commonCommands, s, r)
		}
		return s.contents.run(s, r)
	})
}

// Invitation gives the referee the secret that lets a newcomer join.
func (p Place) Invitation() (string, error) {
	if err := p.refereeOnly(); err != nil {
		return "", err
	}
	return p.Table.current.Load().record.Invite, nil
}

// Link makes a one-time token for a seat, for the referee to pass on.
func (p Place) Link(ctx context.Context, seatNo int) (string, error) {
	if err := p.refereeOnly(); err != nil {
		return "", err
	}
	if err := p.Table.checkSeat(seatNo); err != nil {
		return "", err
	}
	return p.Table.issueToken(ctx, Grant{Seat: seatNo, Once: true})
}

// SignOut ends a seat's tokens and unused links, as for a lost phone. The referee's own token stays. So does the seat's
// newest link if keepNewest is set, whether or not it has been used yet.
func (p Place) SignOut(ctx context.Context, seatNo int, keepNewest bool) error {
	t := p.Table
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := p.refereeOnly(); err != nil {
		return err
	}
	if err := t.checkSeat(seatNo); err != nil {
		return err
	}
	revocation := Revocation{Table: t.ID, Seat: seatNo, KeepHash: p.tokenHash, KeepNewest: keepNewest}
	// A phone that drops off at this point must not leave a token revoked on disk, but good in memory.
	hashes, err := t.keeper.RevokeGrants(context.WithoutCancel(ctx), revocation)
	if err != nil {
		return err
	}
	for _, hash := range hashes {
		t.signedOut.Store(hash, true)
	}
	t.wakeFollowers()
	return nil
}
