package cluster

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// judge has the survey give each disk its fate. The plugin itself decides nothing about a disk.
func (s *Snapshot) judge(found *hardware.Hardware) {
	for _, node := range found.Nodes {
		s.heedWarnings(node)
	}
	setup := &survey.Setup{Diskmakers: map[string]*survey.Diskmaker{s.Namespace: s.Diskmaker}}
	setup.Configure(s.Namespace, s.Configured)
	for _, v := range s.Volumes {
		if !v.Terminating() {
			setup.Requests = append(setup.Requests, v.Requests...)
		}
	}
	s.Survey, s.Of = setup.Survey(found), map[*survey.Fate]*Disk{}
	for _, report := range s.Survey.Reports {
		for _, f := range report.Fates {
			if f.PV != nil && !f.PV.Foreign() {
				d := NewDisk(f.PV.PersistentVolume)
				d.PV, d.Node, d.Fate, d.Report = f.PV, report.Node.Name, f, report
				s.Disks, s.Of[f] = append(s.Disks, d), d
			}
		}
	}
	slices.SortFunc(s.Disks, func(a, b *Disk) int { return strings.Compare(a.Name, b.Name) })
}

// readHardware reads the PVs, device links and discovery results. The results are optional, so if
// the account may not list them, or one is malformed, that is only kept in DiscoveryFault.
func (s *Snapshot) readHardware(r *Reader) (*hardware.Hardware, error) {
	pvs, links := ListAs[corev1.PersistentVolume](r, PVs, All), r.List(Links, All)
	if r.Err != nil {
		return nil, r.Err
	}
	results, err := r.client.List(r.ctx, DiscoveryResults, All)
	if apierrors.IsForbidden(err) {
		s.DiscoveryFault = fmt.Errorf("this account may not list %s; see lvrender explain plugin", DiscoveryResults.resource.Resource)
	} else if err != nil {
		return nil, err
	}
	// A result outlives its node, and would show the disks of a node that is gone.
	results = slices.DeleteFunc(results, func(result *Object) bool { return s.Nodes[Text(result, "spec", "nodeName")] == nil })
	for _, result := range results {
		s.discovered[Text(result, "spec", "nodeName")], _ = time.Parse(time.RFC3339, Text(result, "status", "discoveredTimeStamp"))
	}
	s.Links = byName(links)
	objects := slices.Concat(asObjects(pvs), asObjects(links))
	for name, node := range s.Nodes {
		if s.Pods[name] != nil {
			// Whatever the taints are, they have not kept the diskmaker off.
			node = &corev1.Node{ObjectMeta: node.ObjectMeta}
		}
		objects = append(objects, node)
	}
	found, err := hardware.FromObjects(slices.Concat(objects, asObjects(results)))
	if err != nil {
		s.DiscoveryFault, s.discovered = fmt.Errorf("a discovery result cannot be read: %w", err), nil
		return hardware.FromObjects(objects)
	}
	return found, nil
}

func asObjects[T runtime.Object](typed []T) (objects []runtime.Object) {
	for _, object := range typed {
		objects = append(objects, object)
	}
	return objects
}
