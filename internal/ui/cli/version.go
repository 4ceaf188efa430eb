package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set in a release's build.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionCommand() *cobra.Command {
	return withJSON(&cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "rollbook version --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			result := map[string]string{"version": version()}
			return report(cmd, result, func() string { return "rollbook " + version() })
		},
	})
}
