package scaffold

import (
	"fmt"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/cmd/internal/report"
)

func (in *draft) summary(dir string, files []file, hardware []string) string {
	var text strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	var names []string
	for _, f := range files {
		names = append(names, f.name)
	}
	say("Wrote %s and %s/ in %s.\n", strings.Join(names, ", "), schemaDir, dir)
	volumes := filepath.Join(dir, "volumes.yaml")
	switch {
	case len(hardware) == 0:
		say("The node and the disk in %s are made up: replace them with yours.", volumes)
		say(`With --hardware, init lists your blank disks itself: see "lvrender explain hardware".`)
	case len(in.Volumes) == 0:
		say("No disk is known to be blank and free, so there is no volume yet. %s gives the reasons.", volumes)
	default:
		say("%s lists the disks that are known to be blank%s:", volumes, in.assumption())
		text.WriteString(in.counts())
		if in.unlisted > 0 {
			say("Comments at its end say why it leaves out %s.", report.Count(in.unlisted, "other device"))
		}
	}
	for _, note := range in.notes {
		say("\nNote: %s", note)
	}
	var flags string
	if in.Hardware == "" && len(hardware) > 0 {
		say("\nThe config can name only one saved file or directory as its hardware, so it names none. Move the files into one, and set spec.hardware.")
		for _, path := range hardware {
			flags += " --hardware " + argument(path)
		}
	}
	say("\nNext, review %s, and run:", volumes)
	say("  lvrender lint %s --strict%s", argument(dir), flags)
	if len(hardware) > 0 {
		say("  lvrender plan %s%s", argument(dir), flags)
	}
	say("  lvrender render %s -o %s", argument(dir), argument(outputFor(dir)))
	return text.String() + in.login()
}

// assumption ends a sentence about the disks that are known to be blank.
func (in *draft) assumption() string {
	if len(in.Assumed) == 0 {
		return ""
	}
	return fmt.Sprintf(", and %d that nothing has checked, which lvrender.yaml records under ignore", len(in.Assumed))
}

// login says how to create the pull secret, if the config names one.
func (in *draft) login() string {
	if in.PullSecret == "" {
		return ""
	}
	return fmt.Sprintf(`
The diskmaker's image needs a login to registry.redhat.io. Before the first sync, save your pull secret
from https://console.redhat.com/openshift/install/pull-secret as ~/pull-secret.json, and run:
  kubectl create namespace %[1]s
  kubectl create secret docker-registry %[2]s --namespace %[1]s --from-file=.dockerconfigjson="$HOME/pull-secret.json"
`, in.Namespace, in.PullSecret)
}

// outputFor names a directory for the input's output, since a render replaces whatever was rendered there before.
// It does not exist, and init names it for no neighbour: only the manual's "storage" has its output beside it.
func outputFor(dir string) string {
	if dir = filepath.Clean(dir); filepath.Base(dir) == "storage" {
		if beside := filepath.Join(filepath.Dir(dir), "rendered"); !present(beside) {
			return beside
		}
	}
	output := filepath.Join(dir, "rendered")
	for n := 2; present(output); n++ {
		output = filepath.Join(dir, fmt.Sprintf("rendered-%d", n))
	}
	return output
}

// counts has a line for each class, which counts its disks and nodes.
func (in *draft) counts() (text string) {
	disks, nodes := map[string]int{}, map[string]int{}
	for _, v := range in.Volumes {
		disks[v.Class] += len(v.Entries)
		nodes[v.Class] += len(v.Hosts)
	}
	for _, class := range in.Classes() {
		text += fmt.Sprintf("  class %s: %s on %s\n", class, report.Count(disks[class], "disk"), report.Count(nodes[class], "node"))
	}
	return text
}

func schemaSummary(dir string) string {
	text := fmt.Sprintf("Wrote %s/ in %s. Begin each file there with the line for its kind:\n", schemaDir, dir)
	for _, kind := range schemaKinds {
		text += "  " + schemaLine("", kind) + "\n"
	}
	return text
}

// argument writes a path so that it can be pasted into a shell.
func argument(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return shellescape.Quote(path)
}
