package cluster

import (
	"context"
	"fmt"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// Discover adds what the discovery results tell of the nodes' disks. They are optional, so if
// the account may not list them, or one is malformed, that is only kept in DiscoveryFault.
func (s *Snapshot) Discover(ctx context.Context, c *Client) error {
	results, err := c.List(ctx, DiscoveryResults, metav1.ListOptions{})
	if apierrors.IsForbidden(err) {
		s.DiscoveryFault = fmt.Errorf("this account may not list %s; see lvrender explain plugin", DiscoveryResults.resource.Resource)
		return nil
	}
	if err != nil {
		return err
	}
	var objects []runtime.Object
	for _, result := range results {
		objects = append(objects, result)
	}
	found, err := hardware.FromObjects(objects)
	if err != nil {
		s.DiscoveryFault = fmt.Errorf("a discovery result cannot be read: %w", err)
		return nil
	}
	s.Discovered = map[string]*device.Host{}
	for _, node := range found.Nodes {
		s.Discovered[node.Name] = node.Host
	}
	return nil
}

// Survey asks the model of disks, which "lvrender plan" asks too, what the volumes and sets do on each node.
func (s *Snapshot) Survey() *survey.Survey {
	if s.survey != nil {
		return s.survey
	}
	setup, nodes := &survey.Setup{Diskmakers: map[string]*survey.Diskmaker{s.Namespace: s.Diskmaker}}, &hardware.Hardware{}
	setup.Configure(s.Namespace, s.Configured)
	for _, v := range s.Volumes {
		setup.Requests = append(setup.Requests, v.Requests...)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Nodes)) {
		nodes.Nodes = append(nodes.Nodes, s.modelNode(name))
	}
	s.survey = setup.Survey(nodes)
	return s.survey
}

// Inventory returns a node's disks, as far as discovery and the PVs tell them, without regard to any volume or set.
func (s *Snapshot) Inventory(node string) *survey.Report {
	if s.inventories[node] == nil {
		s.inventories[node] = (&survey.Setup{}).On(s.modelNode(node))
	}
	return s.inventories[node]
}

func (s *Snapshot) modelNode(name string) *hardware.Node {
	node := &hardware.Node{Name: name, Object: s.Nodes[name], Host: s.Discovered[name]}
	if node.Host == nil {
		node.Host = &device.Host{}
	}
	for _, d := range s.On(name) {
		node.PVs = append(node.PVs, d.PV)
	}
	return node
}
