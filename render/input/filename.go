package input

import (
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
)

// HasManifestExtension reports whether a path ends in .yaml, .yml or .json, in any letter case.
func HasManifestExtension(path string) bool {
	return hasExtension(path, ".yaml", ".yml", ".json")
}

// IsKustomization reports whether a path has one of the names that kustomize looks for.
func IsKustomization(path string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(path))
}

// IsManifest reports whether a file is input when its directory is.
func IsManifest(path string) bool { return HasManifestExtension(path) || IsKustomization(path) }

// IsHidden reports whether a name in a directory is passed over.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") }

// MayBeDirectory reports whether a link whose target cannot be seen may stand for a directory.
// Names such as conf.d and site.east have a dot too, so only well-known kinds of file are ruled out.
func MayBeDirectory(path string) bool {
	return !hasExtension(path, ".md", ".txt", ".adoc", ".rst", ".pdf", ".png", ".svg", ".sh")
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// Within reports whether a clean path is dir or lies below it.
func Within(dir, path string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(path+separator, strings.TrimSuffix(dir, separator)+separator)
}
