// Package validate is the stage that refuses what would break the cluster or the
// diskmaker, and warns of what may cost data. It changes nothing.
package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

// Filter checks the State and the objects that pass through. Findings go to
// the State's report.
type Filter struct {
	State *state.State
}

// Filter returns the items as they are.
func (f Filter) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	st := f.State
	fixed := checkConfig(st)
	subjects := krm.Each(st.Resources, func(r *state.Resource) *subject {
		s := &subject{checker: check(st, r.Input), Resource: r}
		s.checkResource(fixed)
		s.blankKeys()
		return s
	})
	checkClassConflicts(st)
	checkControlPlane(st, subjects)
	// Without its selector, or with a field lost, a resource would seem to overlap where it does not.
	subjects = slices.DeleteFunc(subjects, func(s *subject) bool { return s.nodes == nil || len(s.Dropped) > 0 })
	checkDeviceOverlaps(subjects)
	checkSetOverlaps(slices.DeleteFunc(subjects, func(s *subject) bool { return s.Retired() }))
	checkCustomised(st, items)
	checkOthers(st, items)
	checkRecords(st, items)
	checkClaims(st, items)
	checkBinding(st, items)
	return items, nil
}

// subject is a resource under check.
type subject struct {
	*checker
	*state.Resource
	// nodes is nil if the selector is invalid.
	nodes *placement.Nodes
}

// checker reports on one input.
type checker struct {
	st    *state.State
	input state.Input
	// faults is the paths of the errors so far.
	faults []string
	// severity overrides that of a warning's rule, unless it is "".
	severity finding.Severity
}

func check(st *state.State, input state.Input) *checker {
	return &checker{st: st, input: input}
}

// refuse reports an error, unless it would only follow from one that decoding reported.
func (c *checker) refuse(rule, path, message, remedy string, about ...finding.Subject) {
	c.faults = append(c.faults, path)
	if !slices.ContainsFunc(c.input.Dropped, func(dropped string) bool { return below(dropped, path) || below(path, dropped) }) {
		c.st.Report.Add(rule, c.input.Source, path, message, remedy, about...)
	}
}

// missing reports a required field, unless it may be among the misplaced ones.
func (c *checker) missing(path, remedy string) {
	name := path[strings.LastIndex(path, ".")+1:]
	if !slices.ContainsFunc(c.input.Dropped, func(dropped string) bool { return strings.HasSuffix(dropped, name) }) {
		c.refuse("missing-field", path, "is missing", remedy)
	}
}

// warn says nothing of an object that lost a field in decoding, since that field may be what seems amiss.
func (c *checker) warn(rule, path, message, remedy string, about ...finding.Subject) {
	if len(c.input.Dropped) == 0 {
		f := c.st.Report.At(rule, c.input.Source, path, message, remedy, about...)
		c.st.Report.Append(f.As(cmp.Or(c.severity, f.Severity)))
	}
}

// at returns a checker whose warnings have the severity, whatever their rules usually have.
func (c *checker) at(severity finding.Severity) *checker {
	return &checker{st: c.st, input: c.input, severity: severity}
}

func (c *checker) place(path string) finding.Place { return c.st.Report.Locate(c.input.Source, path) }

func below(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

func index(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }

// oneOf refuses a value that is not among the allowed ones.
func oneOf[T ~string](c *checker, rule, path string, value T, allowed ...string) bool {
	if slices.Contains(allowed, string(value)) {
		return true
	}
	remedy := "use one of " + strings.Join(allowed, ", ")
	if closest := finding.Closest(string(value), allowed); closest != "" {
		remedy = "did you mean " + closest + "?"
	}
	c.refuse(rule, path, fmt.Sprintf("unknown value %q", value), remedy)
	return false
}

// optional is oneOf for a field that may be empty.
func optional[T ~string](c *checker, path string, value T, allowed ...string) {
	if value != "" {
		oneOf(c, "invalid-value", path, value, allowed...)
	}
}

// syntax pairs one of apimachinery's validators with a remedy that fits on a line.
type syntax struct {
	validate     func(string) []string
	noun, remedy string
}

var (
	objectName    = syntax{validation.IsDNS1123Subdomain, "name", `use at most 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end`}
	namespaceName = syntax{validation.IsDNS1123Label, "namespace", `use at most 63 lower-case letters, digits and "-", with a letter or digit at each end`}
	labelKey      = syntax{validation.IsQualifiedName, "label key", `use an optional DNS prefix and "/", then at most 63 letters, digits, "-", "_" and "."`}
	labelValue    = syntax{validation.IsValidLabelValue, "label value", `use at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end`}
)

func (c *checker) spelling(rule, path, value string, want syntax) bool {
	valid := len(want.validate(value)) == 0
	if !valid {
		c.refuse(rule, path, fmt.Sprintf("%q is not a valid %s", value, want.noun), want.remedy)
	}
	return valid
}

// name checks a field that holds one. It may be left out, unless there is a remedy for that.
func (c *checker) name(path, value string, want syntax, ifMissing string) {
	if value != "" {
		c.spelling("invalid-name", path, value, want)
	} else if ifMissing != "" {
		c.missing(path, ifMissing)
	}
}

func (c *checker) metadata(meta *metav1.ObjectMeta) {
	path := field.NewPath("metadata")
	for _, problem := range slices.Concat(
		metavalidation.ValidateLabels(meta.Labels, path.Child("labels")),
		apivalidation.ValidateAnnotations(meta.Annotations, path.Child("annotations")),
		apivalidation.ValidateFinalizers(meta.Finalizers, path.Child("finalizers")),
	) {
		// What follows in brackets is an example and a regular expression.
		message, _, _ := strings.Cut(problem.ErrorBody(), " (e.g. ")
		c.refuse("invalid-value", problem.Field, message, "change it, or the API server will refuse the object")
	}
	if meta.GenerateName != "" {
		c.refuse("invalid-name", "metadata.generateName", "has no effect beside a name", "remove it")
	}
}
