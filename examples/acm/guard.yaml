# Changes nothing, but fails a build in which kustomize skipped lvrender.
apiVersion: builtin
kind: ReplacementTransformer
metadata:
  name: fail-unless-lvrender-ran
replacements:
- source:
    kind: ConfigMap
    name: local-provisioner
    fieldPath: metadata.name
  targets:
  - select:
      kind: ConfigMap
      name: local-provisioner
    fieldPaths:
    - metadata.name
