# Without --enable-exec, and always under "kubectl kustomize", kustomize skips
# lvrender in silence, and a sync would then prune the diskmaker. This copies the
# name of a generated object onto itself: it changes nothing, but fails the build
# when that object is missing.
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
