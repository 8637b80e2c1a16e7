# Tells Argo CD to render this directory with the plugin. Only application-with-hydrator.yaml
# needs it, since the Source Hydrator of Argo CD 3.2 has no field that names a plugin.
plugin:
  name: lvrender
