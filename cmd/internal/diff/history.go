package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/schemas/finding"
)

// hidesDisks reports whether a fault of the old side may keep disks that it has from being seen. Nobody knows
// what a part that was not read stood for, so it counts unless its object is plainly of a kind that asks for no disk.
func hidesDisks(f finding.Finding) bool {
	switch f.Rule {
	case "absent-input", "nothing-to-render", "nested-resource", "namespace-conflict", "release-ignores-field", "duplicate-config", "wrong-api-version":
		return true
	case "unknown-field", "wrong-type", "missing-field", "duplicate-key", "duplicate-object", "local-config", "not-an-object", "patch-as-resource":
		kind, name, _ := strings.Cut(strings.ToLower(f.Object), "/")
		return kind == "" || name == "" || kind == "renderconfig" || strings.HasPrefix(kind, "localvolume") || strings.HasSuffix(kind, "list")
	}
	return false
}

// heldBack reports whether a fault may have kept the old side from the cluster. The operator's
// Subscription did not: the operator ran there, and applied the volumes with no render.
func heldBack(f finding.Finding) bool {
	return f.Severity == finding.Error && f.Rule != "second-writer"
}

// recall tells of the old side's faults, and of what they leave in doubt.
func (c *Change) recall(before, after *load.Side) error {
	// A volume that was nested in another object, and is no longer, has moved or gone unseen.
	faults := slices.Concat(before.Faults, slices.DeleteFunc(before.Warnings.Since(after.Warnings), func(f finding.Finding) bool { return f.Rule != "nested-resource" }))
	if hiding := describe(faults, hidesDisks); hiding != "" {
		c.add(impact.Consequence{
			Impact:  impact.Strand,
			Message: "The old side may have had disks that could not be seen, because of " + hiding + ". Any that the new side lacks are stranded.",
			Advice:  "Compare with the last state that the cluster accepted, or check the PVs with: kubectl localvolume status",
		})
	}
	if !after.Absent && slices.ContainsFunc(before.Faults, heldBack) {
		// Nothing cannot fail to be read.
		nothing, _ := load.NewSide(nil, after.Hardware())
		if err := c.allowFor("The old side does not render, so the cluster may never have got it. If so", nothing, after, impact.Wipe); err != nil {
			return err
		}
	}
	if others := describe(before.Faults, func(f finding.Finding) bool { return !hidesDisks(f) }); others != "" {
		if len(c.Consequences) == 0 {
			c.add(impact.Consequence{Impact: impact.Update, Message: "Both sides describe the same objects, but the cluster may get them only now."})
		}
		c.Notes = append(c.Notes, impact.Note{Text: "lvrender would not render the old side, because of " + others +
			". It was compared as it is written. If the cluster never got it, compare with the last state that the cluster accepted."})
	}
	return nil
}

// allowFor adds the harms that the change does only on a condition, under which it goes between two other sides.
func (c *Change) allowFor(condition string, before, after *load.Side, harms ...impact.Impact) error {
	predicted, err := impact.Of(before, after)
	known := slices.Clone(c.Consequences)
	for _, found := range predicted.Consequences {
		if slices.Contains(harms, found.Impact) && !slices.ContainsFunc(known, found.Same) {
			c.add(found.If(condition))
		}
	}
	return err
}

// describe lists the chosen faults by rule and object, or returns "". It names no file, so that a fleet's like changes stay alike.
func describe(faults finding.List, chosen func(finding.Finding) bool) string {
	var names []string
	for _, f := range faults {
		if name := f.Rule + " in " + cmp.Or(f.Object, "its files"); chosen(f) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return finding.Few(names, 4)
}

// add puts consequences in their places among the others.
func (c *Change) add(consequences ...impact.Consequence) {
	for _, found := range consequences {
		c.Consequences, c.Impacts = append(c.Consequences, found), slices.Compact(slices.Sorted(slices.Values(append(c.Impacts, found.Impact))))
	}
	slices.SortStableFunc(c.Consequences, func(a, b impact.Consequence) int { return a.Impact.Gravity() - b.Impact.Gravity() })
	if c.Files == nil {
		c.Files = []File{}
	}
}
