package publish

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestTheEPUBPassesEpubcheck(t *testing.T) {
	t.Parallel()
	const jar = "/usr/share/java/epubcheck.jar"
	if _, err := os.Stat(jar); err != nil {
		browsertest.Missing(t, "Debian's epubcheck")
	}
	for _, text := range []string{string(content.Sample().Source), hostile} {
		data, err := set(t, text, Numbers{}).EPUB()
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), "book.epub")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		//nolint:gosec // a temporary path
		epubcheck := exec.CommandContext(t.Context(), "java", "-jar", jar, "--failonwarnings", path)
		if out, err := epubcheck.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	}
}
