package diff

import (
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/inventory"
	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/validate"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/internal/alike"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// newWarnings returns the warnings that the new side has and the old side has not.
//
// Rendered output comes with no warnings and no config. If either side is such,
// the volumes and sets of both are checked afresh, so that like is compared with like.
func newWarnings(before, after *render.Result) finding.List {
	if !before.Unchecked && !after.Unchecked {
		return without(after.Warnings, before.Warnings)
	}
	if !after.Unchecked && len(after.Warnings) == 0 {
		return nil
	}
	found := checkResources(after)
	if len(found) > 0 {
		found = without(found, checkResources(before))
	}
	if after.Unchecked {
		return found
	}
	// The side's own warnings know their files, and leave out what its config silences.
	isNew := map[subject]bool{}
	for _, f := range found {
		isNew[subjectOf(f)] = true
	}
	return slices.DeleteFunc(slices.Clone(after.Warnings), func(f finding.Finding) bool { return !isNew[subjectOf(f)] })
}

// checkResources returns the warnings that a side's volumes and sets raise with no config.
func checkResources(side *render.Result) finding.List {
	// A Policy that cannot be read holds nothing. Predicting the consequences fails on it too, and reports it.
	plain, _ := policy.Unwrap(side.Objects)
	var items []*yaml.RNode
	for _, object := range plain.Objects {
		if id := krm.Identify(object); id.Group == schemas.StorageGroup && (id.Kind == schemas.VolumeKind || id.Kind == schemas.SetKind) {
			items = append(items, object.Copy())
		}
	}
	inv := &inventory.Inventory{Report: &finding.Report{}, AllowEmpty: true}
	if items, err := (decode.Filter{Inventory: inv}).Filter(items); err == nil {
		// It only reports.
		_, _ = validate.Filter{Inventory: inv}.Filter(items)
		if side.Survey != nil {
			validate.Hardware(inv, side.Survey)
		}
	}
	return slices.DeleteFunc(inv.Report.Findings(), func(f finding.Finding) bool { return f.Severity != finding.Warning })
}

// subject is what a warning is about. It has no index, since an edit moves the items of a list.
type subject struct{ rule, object, field string }

var index = regexp.MustCompile(`\[\d+\]`)

func subjectOf(f finding.Finding) subject {
	return subject{f.Rule, f.Object, index.ReplaceAllString(f.Field, "")}
}

// without returns the warnings that no old one accounts for. An old one does if it has the
// same subject and every word: a list of kernel names that gets shorter is no news, and one that grows is.
func without(warnings, old finding.List) finding.List {
	unused := map[subject][]map[string]bool{}
	for _, f := range old {
		said := map[string]bool{}
		for _, word := range wordsOf(f) {
			said[word] = true
		}
		unused[subjectOf(f)] = append(unused[subjectOf(f)], said)
	}
	return slices.DeleteFunc(slices.Clone(warnings), func(f finding.Finding) bool {
		s, words := subjectOf(f), wordsOf(f)
		i := slices.IndexFunc(unused[s], func(said map[string]bool) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return !said[word] })
		})
		if i >= 0 {
			unused[s] = slices.Delete(unused[s], i, i+1)
		}
		return i >= 0
	})
}

func wordsOf(f finding.Finding) []string {
	words := strings.Fields(alike.Substance(finding.Finding{Message: index.ReplaceAllString(f.Message, "")}))
	for i, word := range words {
		words[i] = strings.TrimRight(word, ",.;:")
	}
	return words
}
