package churn

import (
	"errors"
	"strings"
)

// event is one sight of an object.
type event struct {
	object  map[string]any
	deleted bool
	// unfinished is set when the document may have been cut off.
	unfinished bool
}

// events calls use with each object in a document, which may be a List or a watch event.
func events(document any, use func(event) error) error {
	if items, ok := document.([]any); ok {
		for _, item := range items {
			if err := events(item, use); err != nil {
				return err
			}
		}
		return nil
	}
	object, _ := document.(map[string]any)
	kind, _ := object["kind"].(string)
	if inner, ok := object["object"].(map[string]any); ok && kind == "" {
		if object["type"] == "BOOKMARK" {
			return nil
		}
		return events(inner, func(e event) error { return use(event{object: e.object, deleted: object["type"] == "DELETED"}) })
	}
	if items, ok := object["items"].([]any); ok && strings.HasSuffix(kind, "List") {
		// The API server names the kind once for a whole list.
		for _, item := range items {
			if fields, ok := item.(map[string]any); ok && fields["kind"] == nil {
				fields["apiVersion"], fields["kind"] = object["apiVersion"], strings.TrimSuffix(kind, "List")
			}
		}
		return events(items, use)
	}
	if kind == "Status" {
		return nil // The server's word that a watch has expired.
	}
	metadata, _ := object["metadata"].(map[string]any)
	if name, _ := metadata["name"].(string); kind == "" || name == "" {
		return errors.New("not an object with a kind and a metadata.name; " + usage)
	}
	return use(event{object: object})
}
