apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
cgroupDriver: systemd
resolvConf: ""
# The test follows the diskmaker's log, so it must stay one file.
containerLogMaxSize: 2Gi
# No registry could replace a collected image.
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 10Mi}
# An emulated machine is slow, and has no time to spare for housekeeping.
runtimeRequestTimeout: 15m
nodeLeaseDurationSeconds: 600
nodeStatusUpdateFrequency: 30s
localStorageCapacityIsolation: false
makeIPTablesUtilChains: false
# The API server fetches pods' logs from here. Nothing but the test can reach the machine.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
