package impact_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lvrender/lvrender/cmd/internal/impact"
)

// disk is one of each kind that the filters below can tell apart.
type disk struct {
	kind, spin, model, vendor, name string
	size                            int64
}

var disks = func() (all []disk) {
	for _, kind := range []string{"disk", "part"} {
		for _, spin := range []string{"Rotational", "NonRotational"} {
			for _, model := range []string{"PM9", "PM9A3", "other"} {
				for _, vendor := range []string{"ATA", "Dell", "other"} {
					for _, name := range []string{"sda", "sdab", "sdb", "rbd0", "nvme0n1"} {
						for _, size := range []int64{1 << 20, 1 << 30, 50 << 30, 100 << 30, 200 << 30} {
							all = append(all, disk{kind, spin, model, vendor, name, size})
						}
					}
				}
			}
		}
	}
	return all
}()

// setFields is the fields of a set as they are written. A list is separated by commas.
type setFields struct{ inclusion, kinds, spins, models, vendors, minSize, maxSize, excluded, limit string }

func (d *dice) setFields() setFields {
	return setFields{
		d.pick("", "yes", "yes"), d.pick("", "disk", "DISK,part", "part"), d.pick("", "Rotational", "NonRotational,Rotational"),
		d.pick("", "pm9", "PM9A3", "PM9,pm9a3"), d.pick("", "ata", "ATA,dell"), d.pick("", "0", "1Gi", "1073741824", "50Gi"), d.pick("", "50Gi", "100Gi"),
		d.pick("", "sda", "sda*", "sd*", "sd*,sda", "rbd*,sda"), d.pick("", "1", "2"),
	}
}

func (f setFields) manifest() string {
	spec := fmt.Sprintf("storageClassName: fast, maxDeviceCount: %s , deviceExclusionSpec: {deviceNameFilter: [%s]}", f.limit, f.excluded)
	if f.inclusion != "" {
		spec += fmt.Sprintf(", deviceInclusionSpec: {deviceTypes: [%s], deviceMechanicalProperties: [%s], models: [%s], vendors: [%s], minSize: %s , maxSize: %s }",
			f.kinds, f.spins, f.models, f.vendors, f.minSize, f.maxSize)
	}
	return config("crds: false, setExclusions: []") + set(spec)
}

// takes follows the diskmaker's matchers.
func (f setFields) takes(d disk) bool {
	among := func(list string, test func(item string) bool) bool {
		return list == "" || slices.ContainsFunc(strings.Split(strings.ToLower(list), ","), test)
	}
	within := func(text string) func(string) bool {
		return func(item string) bool { return strings.Contains(strings.ToLower(text), item) }
	}
	bytes := func(size, otherwise string) int64 {
		if size == "" {
			size = otherwise
		}
		return new(resource.MustParse(size)).Value()
	}
	if f.excluded != "" && among(f.excluded, func(pattern string) bool { matched, _ := path.Match(pattern, d.name); return matched }) {
		return false
	}
	if f.inclusion == "" {
		return d.kind == "disk"
	}
	return among(f.kinds, within(d.kind)) && (f.kinds != "" || d.kind == "disk") && among(f.spins, func(item string) bool { return strings.EqualFold(item, d.spin) }) &&
		among(f.models, within(d.model)) && among(f.vendors, within(d.vendor)) && d.size >= bytes(f.minSize, "1Gi") && d.size <= bytes(f.maxSize, "1Pi")
}

func (f setFields) takesMoreThan(other setFields) bool {
	return other.limit != "" && (f.limit == "" || f.limit > other.limit) || slices.ContainsFunc(disks, func(d disk) bool { return f.takes(d) && !other.takes(d) })
}

func TestSetsAgreeWithTheModel(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	seen := map[[2]bool]int{}
	for range 400 {
		choices := random.Perm(60)
		before := (&dice{choices: choices}).setFields()
		for range 2 {
			choices[random.IntN(9)] = random.IntN(60)
		}
		after := (&dice{choices: choices}).setFields()
		var got [2]bool
		for _, c := range predict(t, mustRender(t, before.manifest()), mustRender(t, after.manifest())) {
			got = [2]bool{got[0] || c.Impact == impact.Strand, got[1] || c.Impact == impact.Claim}
		}
		want := [2]bool{before.takesMoreThan(after), after.takesMoreThan(before)}
		if seen[want]++; got != want {
			t.Fatalf("from %+v to %+v: strand and claim are %v, want %v", before, after, got, want)
		}
	}
	if len(seen) < 4 {
		t.Errorf("some outcomes never came up: %v", seen)
	}
}

func TestASetOfMappedDevicesIsSaidToTakeFormattedOnes(t *testing.T) {
	for kinds, formatted := range map[string]bool{"disk": false, "disk,part": false, "mpath": true, "disk,LVM": true, "crypt": true} {
		before, after := setFields{inclusion: "yes", kinds: kinds, limit: "1"}, setFields{inclusion: "yes", kinds: kinds, limit: "2"}
		found := predict(t, mustRender(t, before.manifest()), mustRender(t, after.manifest()))
		if len(found) != 1 || strings.Contains(found[0].Advice, "even if it has a filesystem") != formatted {
			t.Errorf("%s: got %+v, want advice on formatted devices: %t", kinds, found, formatted)
		}
	}
}
