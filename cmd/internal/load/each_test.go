package load_test

import (
	"fmt"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lvrender/lvrender/cmd/internal/load"
)

func inFleet(t *testing.T) {
	t.Helper()
	const volume = "{apiVersion: local.storage.openshift.io/v1, kind: LocalVolume, metadata: {name: db}, spec: {storageClassDevices: [{storageClassName: db, %s}]}}\n"
	files := fmt.Sprintf("-- east/in.yaml --\n"+volume+"-- north/in.yaml --\n"+volume+"-- west/in.yaml --\n"+volume,
		"devicePaths: [/dev/disk/by-id/wwn-0x1]", "devicePath: []", "devicePaths: [/dev/disk/by-id/wwn-0x1], forceWipeDevicesAndDestroyAllData: true")
	t.Chdir(t.TempDir())
	if err := txtar.Write(txtar.Parse([]byte(files)), "."); err != nil {
		t.Fatal(err)
	}
}

func TestAFailedClusterStopsNoOther(t *testing.T) {
	inFleet(t)
	request := load.Request{Paths: []string{"west", "north", "east"}, Each: true}
	request.Options.OutputDir = "out"
	outcomes, err := load.Each(request, load.Cluster.Render)
	var got []any
	for _, outcome := range outcomes {
		got = append(got, outcome.Name, outcome.Options.OutputDir, outcome.Err != nil)
	}
	if want := "[east out/east false north out/north true west out/west false]"; err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v, %v; want the names, directories and failures %s", got, err, want)
	}
}

func TestALoneClustersFailureIsTheError(t *testing.T) {
	inFleet(t)
	if _, err := load.Each(load.Request{Paths: []string{"north"}}, load.Cluster.Render); err == nil {
		t.Error("a misspelt field gives no error")
	}
}

func TestAHazardIsLeftForTheCallerToJudge(t *testing.T) {
	inFleet(t)
	for path, stops := range map[string]bool{"east": false, "west": true} {
		side, err := load.Cluster{Paths: []string{path}}.Read()
		if err != nil {
			t.Fatal(err)
		}
		if side.AsIs || side.Hardware() != nil || len(side.Applied.Objects) == 0 || side.Warnings.Stops() != stops {
			t.Errorf("%s: got %+v, with the warnings %v", path, side, side.Warnings)
		}
	}
}
