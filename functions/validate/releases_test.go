package validate_test

import "testing"

func TestOnlyAnUnknownReleaseWarns(t *testing.T) {
	expectRules(t, volume+"---\napiVersion: lvrender.dev/v1\nkind: RenderConfig\nmetadata: {name: c}\nspec: {release: %q}\n", map[string][]string{
		"":              {"4.18", "4.19", "4.20", "4.21", "4.22", "4.23", "5.0", "5.1"},
		"newer-release": {"4.24", "5.2", "5.10", "6.0"},
	})
}

func TestKubernetesNeedsAnImageOrALogin(t *testing.T) {
	const config = "---\n{apiVersion: lvrender.dev/v1, kind: RenderConfig, spec: {platform: kubernetes, release: '4.22', %s}}"
	expectRules(t, volume+config, map[string][]string{
		"":              {"imagePullSecrets: [login]", "images: {diskmaker: 'mirror.example/d:1'}"},
		"missing-image": {"", "images: {}", "imagePullSecrets: []"},
	})
	// With no resource there is no pod.
	expectRules(t, config, map[string][]string{"": {"allowEmpty: true"}})
}
