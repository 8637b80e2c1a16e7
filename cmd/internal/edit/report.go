package edit

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/diff/unified"
	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/changes"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/finding"
)

// step is one thing to do next.
type step struct{ why, command string }

func command(words ...string) string { return shellescape.QuoteCommand(words) }

func waitStep(namespace string) step {
	return step{"Wait until every disk has its PV.", command("kubectl", "localvolume", "status", "-n", namespace, "--wait")}
}

// retireCommand removes a PV. It erases no disk but one that the PV's own policy gives up.
func retireCommand(pv *hardware.PV, gone bool) string {
	mode := "keep-data"
	if gone {
		mode = "gone"
	} else if pv.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete {
		mode = "erase"
	}
	return survey.RetireCommand(pv.Name, pv.OwnerID().Namespace, mode)
}

// retirement returns the steps that end a PV whose disk is replaced. asked is whether the input goes on asking for that disk.
func retirement(f *survey.Fate, asked bool) (steps []step) {
	if asked && f.Outcome != survey.Lost {
		steps = append(steps, step{why: "Stop the PV's pod and take " + f.Disk.String() + " out. The input still asks for it, so it would be offered again."})
	}
	deletes := f.PV.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete
	switch {
	case f.Astray != nil:
		steps = append(steps, step{"The PV's path now leads to " + f.Astray.String() + ". Keep the diskmaker from wiping that.", survey.RetainCommand(f.PV.Name)})
	case deletes && f.Outcome == survey.Lost && !f.Certain:
		steps = append(steps, step{"The disk may still work: " + f.Reason + ". Keep the diskmaker from wiping it.", survey.RetainCommand(f.PV.Name)})
	case deletes && !asked && f.Outcome != survey.Lost:
		steps = append(steps, step{"Hold the PV until it is retired. The diskmaker would remove it with its claim, and leave its symlink.", survey.RetainCommand(f.PV.Name)})
	}
	if namespace, claim, bound := strings.Cut(f.PV.Claim(), "/"); bound {
		steps = append(steps, step{"Give up the claim and its data, then delete its pod, which kubectl describe pvc names. A StatefulSet makes both again.",
			command("kubectl", "delete", "pvc", claim, "-n", namespace, "--wait=false")})
	}
	retire := retireCommand(f.PV, asked || f.Outcome == survey.Lost)
	return append(steps, step{"Retire the old PV. Without --yes this only prints its plan.", retire + " --yes"}, waitStep(f.PV.OwnerID().Namespace))
}

// committing returns the steps that bring the edited files into Git, with the hardware and any rendered output.
func (s *Session) committing(paths []string) []step {
	saved := s.request.Hardware
	if config := s.before.State.Config.Source; len(saved) == 0 {
		path, _ := input.HardwareOf(config, s.before.State.Report)
		saved = []string{path}
	}
	paths = append(paths, saved...)
	render := step{why: "If you keep the rendered output in Git, render it again and add it."}
	if dir := s.outputDir(); dir != "" {
		words := slices.Concat([]string{"lvrender", "render"}, s.request.Paths, []string{"-o", dir})
		if config := s.request.Options.Config; config != "" {
			words = append(words, "--config", config)
		}
		render, paths = step{"Render.", command(words...)}, append(paths, dir)
	}
	return []step{render, {"Commit, merge and sync.", command(append([]string{"git", "add", "--"}, paths...)...)}}
}

// outputDir returns the one of the usual directories that holds just what the input rendered to before the edit, or "".
func (s *Session) outputDir() string {
	files, _ := output.Files(s.before.Objects)
	path := filepath.Clean(s.request.Paths[0])
	for _, dir := range []string{"../rendered", "rendered", "../../rendered/" + filepath.Base(path)} {
		if there, _ := load.Manifests(filepath.Join(path, dir)); len(there) > 0 && maps.EqualFunc(there, files, bytes.Equal) {
			return filepath.Join(path, dir)
		}
	}
	return ""
}

// Finish writes the edits, unless it is a dry run. It returns them as a patch, with what diff says of them and what to do next.
func (s *Session) Finish(dryRun bool, terminal report.Terminal) ([]byte, error) {
	var out strings.Builder
	var names []string
	for _, path := range slices.Sorted(maps.Keys(s.files.edited)) {
		name := finding.Printable(s.name(path))
		names = append(names, name)
		fmt.Fprintf(&out, "--- %s\n+++ %s\n", name, name)
		for line := range strings.Lines(unified.Hunks(s.files.read[path], s.files.edited[path])) {
			fmt.Fprintln(&out, finding.Printable(strings.TrimRight(line, "\r\n")))
		}
		out.WriteByte('\n')
	}
	if len(names) > 0 {
		change, err := diff.Between(load.Cluster{}, load.Pair{Before: s.before, After: s.now})
		if err != nil {
			return nil, err
		}
		change.Files = nil
		for i, found := range change.Consequences {
			// The steps below retire the PV, in the mode that suits it.
			if found.Command != "" && len(s.steps) > 0 {
				change.Consequences[i].Advice, change.Consequences[i].Command = "", ""
			}
		}
		out.Write(changes.Text(diff.NewReport(diff.Outcome{Value: change}), terminal))
		first := []step{{why: "This was a dry run. Run it again without --dry-run, then commit, merge and sync."}}
		if !dryRun {
			first = s.committing(names)
		}
		s.steps = append(first, s.steps...)
	}
	for _, note := range s.notes {
		fmt.Fprintf(&out, "%s\n\n", finding.Printable(note))
	}
	for i, step := range s.steps {
		if fmt.Fprintf(&out, "%d. %s\n", i+1, finding.Printable(step.why)); step.command != "" {
			fmt.Fprintf(&out, "     %s\n", finding.Printable(step.command))
		}
	}
	text := []byte(strings.TrimRight(out.String(), "\n") + "\n")
	if dryRun {
		return text, nil
	}
	return text, s.files.write()
}
