package page

import (
	"bytes"
	"embed"
	"fmt"
	"hash/fnv"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/rollbook/rollbook/internal/refusal"
)

// Static holds the style sheets and scripts.
//
//go:embed static
var Static embed.FS

// contentTypes is by extension. The system's own table is often wrong on Windows.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".png":  "image/png",
	".jpg":  "image/jpeg",
	".jpeg": "image/jpeg",
	".gif":  "image/gif",
	".webp": "image/webp",
}

// ServeStatic serves /static/{file}.
func ServeStatic(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("file")
	data, err := Static.ReadFile("static/" + name)
	if err != nil {
		return refusal.New(refusal.NotFound, "there is no such file")
	}
	ServeFile(w, r, name, data)
	return nil
}

// ServePicture serves a book's picture. An SVG that is opened by itself could otherwise run script as this site.
func ServePicture(w http.ResponseWriter, r *http.Request, name string, data []byte) error {
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
	ServeFile(w, r, name, data)
	return nil
}

// ServeFile serves a file that a browser may keep for as long as it is unchanged.
func ServeFile(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	sum := fnv.New64a()
	_, _ = sum.Write(data)
	extension := strings.ToLower(path.Ext(name))
	w.Header().Set("Content-Type", contentTypes[extension])
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sum.Sum64()))
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
