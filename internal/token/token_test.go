package token

import (
	"regexp"
	"testing"
)

func TestTokensAreSafeInAnAddressAndDoNotRepeat(t *testing.T) {
	for pattern, generate := range map[string]func() string{`^[a-z2-7]{26,}$`: New, `^[a-z2-7]{12}$`: ID} {
		form := regexp.MustCompile(pattern)
		seen := map[string]bool{}
		for range 1000 {
			token := generate()
			if !form.MatchString(token) || seen[token] {
				t.Fatalf("%q should be new and match %s", token, pattern)
			}
			seen[token] = true
		}
	}
}

// Hashes are stored, so a change here would lock everyone out of their saves and seats.
func TestAHashIsSHA256InHex(t *testing.T) {
	const want = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	if got := Hash("abc"); got != want {
		t.Errorf("got %s", got)
	}
}
