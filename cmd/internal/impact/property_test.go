package impact_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
)

// dice makes an input from a list of choices, so that changing a few of them gives a related input.
type dice struct {
	choices []int
	next    int
}

func (d *dice) pick(options ...string) string {
	d.next++
	return options[d.choices[d.next-1]%len(options)]
}

func (d *dice) selector() string {
	requirement := func() string {
		return d.pick(
			"{key: kubernetes.io/hostname, operator: In, values: [w0]}", "{key: kubernetes.io/hostname, operator: In, values: [w0, w1]}",
			"{key: kubernetes.io/hostname, operator: In, values: [w1, w2]}", "{key: kubernetes.io/hostname, operator: NotIn, values: [w0]}",
			"{key: zone, operator: In, values: [a]}", "{key: zone, operator: In, values: [a, b]}", "{key: zone, operator: NotIn, values: [a]}",
			"{key: zone, operator: Exists}", "{key: zone, operator: DoesNotExist}",
			"{key: rack, operator: Gt, values: ['1']}", "{key: rack, operator: Gt, values: ['2']}", "{key: rack, operator: Lt, values: ['3']}")
	}
	term := func() string {
		return "{matchExpressions: [" + requirement() + d.pick("", "", ", "+requirement()) + "]}"
	}
	one, two := term(), term()
	return d.pick("null", "{nodeSelectorTerms: ["+one+"]}", "{nodeSelectorTerms: ["+one+"]}", "{nodeSelectorTerms: ["+one+", "+two+"]}")
}

func (d *dice) tolerations() string {
	return d.pick("[]", "[]", "[]", "[]", "[{operator: Exists}]", "[{operator: Exists, effect: NoSchedule}]", "[{key: db, operator: Exists}]", "[{key: db, value: x}]",
		"[{key: db, value: x, effect: NoExecute, tolerationSeconds: 5}]", "[{key: gpu, operator: Exists, effect: PreferNoSchedule}]",
		"[{key: db, operator: Exists, effect: NoSchedule}, {key: db, operator: Exists, effect: NoExecute}]")
}

func (d *dice) input() string {
	text := config(fmt.Sprintf("allowEmpty: true, crds: false, namespace: %s, release: '%s', nodeSelector: %s, tolerations: %s",
		d.pick("one", "one", "one", "two"), d.pick("4.20", "4.22"), d.pick("null", d.selector()), d.tolerations()))
	for i := range 3 {
		metadata := fmt.Sprintf("%s%d%s", d.pick("v", "v", "renamed"), i, d.pick("", "", "", "", retired))
		entry := func(class string) string {
			return fmt.Sprintf("{storageClassName: %s, devicePaths: [%s], forceWipeDevicesAndDestroyAllData: %s}",
				class, d.pick("/dev/a", "/dev/b", "/dev/c", "/dev/d", "/dev/a, /dev/e", ""), d.pick("true", "false"))
		}
		entries := entry(d.pick("fast", "fast", "slow")) + d.pick("", "", ", "+entry("extra"))
		one := volume(metadata, fmt.Sprintf("nodeSelector: %s, tolerations: %s, storageClassDevices: [%s]", d.selector(), d.tolerations(), entries))
		text += d.pick(one, one, one, "")
	}
	return text
}

func tryRender(text string) (*render.Result, error) {
	return render.Paths([]string{"-"}, render.Options{Review: true, Options: input.Options{Stdin: strings.NewReader(text)}})
}

// The predictions must be exactly the model's: none missed, and none that no cluster could bear out.
func TestVolumesAgreeWithTheModel(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 6))
	seen := map[string]int{}
	for seen["pairs"] < 400 {
		choices := random.Perm(400)
		first := &dice{choices: slices.Clone(choices)}
		old := first.input()
		for range 1 + random.IntN(8) {
			choices[random.IntN(first.next)] = random.IntN(1000)
		}
		changed := (&dice{choices: choices}).input()
		if old == changed {
			continue
		}
		before, oldErr := tryRender(old)
		after, newErr := tryRender(changed)
		if oldErr != nil || newErr != nil {
			if seen["refused"]++; seen["refused"] > 2000 {
				t.Fatal("too many inputs are refused:", oldErr, newErr)
			}
			continue
		}
		var got []string
		for _, c := range predict(t, before, after) {
			for _, device := range c.Devices {
				got = append(got, fmt.Sprintf("%s %s %s %s", c.Impact, c.Object, c.Class, device))
			}
		}
		slices.Sort(got)
		want := truth(modelOf(t, before), modelOf(t, after))
		if difference := cmp.Diff(want, slices.Compact(got)); difference != "" {
			t.Fatalf("-model +predicted:\n%s\nfrom\n%s\nto\n%s", difference, old, changed)
		}
		seen["pairs"]++
		for _, name := range []string{"strand", "claim", "wipe"} {
			seen[fmt.Sprint(name, " ", slices.ContainsFunc(want, func(line string) bool { return strings.HasPrefix(line, name) }))]++
		}
	}
	t.Log(seen)
	for _, name := range []string{"strand", "claim", "wipe"} {
		if seen[name+" true"] < 40 || seen[name+" false"] < 40 {
			t.Errorf("too few cases with or without %s: %v", name, seen)
		}
	}
}

func predict(t *testing.T, before, after *render.Result) []impact.Consequence {
	t.Helper()
	predicted, err := impact.Of(sideOf(t, before, nil), sideOf(t, after, nil))
	if err != nil {
		t.Fatal(err)
	}
	return predicted.Consequences
}

func sideOf(t *testing.T, result *render.Result, known *hardware.Hardware) *load.Side {
	side, err := load.NewSide(result, known)
	if err != nil {
		t.Fatal(err)
	}
	return side
}
